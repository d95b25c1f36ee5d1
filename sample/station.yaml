# What playbooks need. The tenant is Larkfield's fulfilment system, played locally from its OpenAPI document.
tenant:
  openapi: fulfilment.openapi.yaml
  catalogue:
    - { ref: HOUSE-1K, kind: coffee, name: "House espresso, 1 kg", price: 24.00, fields: { roast: dark } }
    - { ref: GUJI-1K, kind: coffee, name: "Ethiopia Guji, 1 kg", price: 32.00, fields: { roast: light } }
    - { ref: HUILA-1K, kind: coffee, name: "Colombia Huila, 1 kg", price: 28.00, fields: { roast: medium } }
    - { ref: FILTER-100, kind: supply, name: "Paper filters, box of 100", price: 7.50 }
    - { ref: CLEANER-900, kind: supply, name: "Machine cleaner, 900 g", price: 14.00 }
    - { ref: GRINDER-S, kind: grinder, name: "Counter grinder, a month", price: 45.00 }
    - { ref: GRINDER-L, kind: grinder, name: "High-volume grinder, a month", price: 80.00 }
    - { ref: ESPRESSO-101, kind: session, name: Espresso basics, price: 60.00 }
    - { ref: MILK-101, kind: session, name: Milk and pouring, price: 60.00 }
    - { ref: TASTING-CUP, name: Tasting cup, price: 0 }
  tools:
    createShipment:
      risk: medium
      reply: { shipment: { number: SH-2041 } }
      reversible: { tool: cancelShipment, args: { path.number: "$output.shipment.number" } }
    bookSession:
      risk: low
      reply: { booking: BK-318 }
      reversible: { tool: cancelBooking, args: { path.booking: "$output.booking" } }
    reserveEquipment:
      risk: medium
      reply: { rental: RT-77 }
      reversible: { tool: releaseEquipment, args: { path.rental: "$output.rental" } }
    chargeDeposit: { risk: high, reply: { charge: CH-5012 } }
    sendText: { risk: low, reply: { queued: true } }

kinds:
  coffee:
    present: { fields: [roast] }
    line_fields:
      grind: { type: string, label: Grind, options: [espresso, filter] }
  supply: {}
  grinder: {}
  session:
    line_fields:
      attendee: { type: string, required: true, label: Attendee }

policies:
  small-order: { when: "total < 50", then: warn, message: Delivery is charged on orders below 50. }
  large-order: { when: "total > 1000", then: { approval: { role: accounts } }, message: This order is above 1000. }

layers:
  # For a new account: whatever the playbook allows, only the customer or a seller submits.
  new-account:
    submitted_by:
      - { who: { role: sales }, when: "total > 400" }
      - { who: owner }

# For a session booked outside any playbook.
submit_guard:
  submitted_by:
    - { who: owner }
