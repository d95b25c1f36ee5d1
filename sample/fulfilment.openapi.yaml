openapi: 3.1.0
info: { title: Larkfield fulfilment, version: "1" }
paths:
  /shipments:
    post:
      operationId: createShipment
      parameters: [{ $ref: "#/components/parameters/IdempotencyKey" }]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [contact, parcels]
              properties:
                contact: { type: object, required: [phone], properties: { phone: { type: string } } }
                service: { type: string, enum: [standard, next-day], default: standard }
                parcels: { type: array, minItems: 1, items: { $ref: "#/components/schemas/Parcel" } }
      responses: { "201": { description: The shipment } }
  /shipments/{number}:
    delete:
      operationId: cancelShipment
      parameters: [{ name: number, in: path, required: true, schema: { type: string } }]
      responses: { "204": { description: Cancelled } }
  /bookings:
    post:
      operationId: bookSession
      parameters: [{ $ref: "#/components/parameters/IdempotencyKey" }]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [session, attendee]
              properties: { session: { type: string }, attendee: { type: string }, shipment: { type: string } }
      responses: { "201": { description: The booking } }
  /bookings/{booking}:
    delete:
      operationId: cancelBooking
      parameters: [{ name: booking, in: path, required: true, schema: { type: string } }]
      responses: { "204": { description: Cancelled } }
  /rentals:
    post:
      operationId: reserveEquipment
      parameters: [{ $ref: "#/components/parameters/IdempotencyKey" }]
      requestBody:
        required: true
        content:
          application/json:
            schema: { type: object, required: [models], properties: { models: { type: array, items: { type: string } } } }
      responses: { "201": { description: The rental } }
  /rentals/{rental}:
    delete:
      operationId: releaseEquipment
      parameters: [{ name: rental, in: path, required: true, schema: { type: string } }]
      responses: { "204": { description: Released } }
  /deposits:
    post:
      operationId: chargeDeposit
      parameters: [{ $ref: "#/components/parameters/IdempotencyKey" }]
      requestBody:
        required: true
        content:
          application/json:
            schema: { type: object, required: [rental], properties: { rental: { type: string } } }
      responses: { "201": { description: The charge } }
  /texts:
    post:
      operationId: sendText
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [to, template]
              properties: { to: { type: string }, template: { type: string }, shipment: { type: string } }
      responses: { "202": { description: Queued } }
components:
  parameters:
    IdempotencyKey: { name: Idempotency-Key, in: header, schema: { type: string } }
  schemas:
    Parcel:
      type: object
      required: [sku]
      properties:
        sku: { type: string }
        count: { type: integer, minimum: 1, default: 1 }
        grind: { type: string }
        value: { type: number }
