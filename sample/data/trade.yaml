Customer:
  - { id: 1, name: The Copper Kettle, email: orders@copperkettle.example, city: Bristol, creditLimit: 1000 }
  - { id: 2, name: Platform Nine Café, email: hello@platformnine.example, city: York, creditLimit: 500 }
  - { id: 3, name: Harbour Books, email: shop@harbourbooks.example, city: Whitby, creditLimit: 750, paymentDays: 14 }
  - { id: 4, name: Night Owl Diner, city: Leeds, creditLimit: 500, onHold: true, holdReason: INV-0002 is overdue. }

Invoice:
  - { id: 1, customer: 3, orderReference: LR-0003, issuedOn: 2026-02-23, dueOn: 2026-03-09, totalAmount: 177.24 }
  - { id: 2, customer: 4, orderReference: LR-0004, issuedOn: 2026-01-05, dueOn: 2026-02-04, totalAmount: 253.20 }

Order:
  # Confirms without a question.
  - id: 1
    customer: 1
    orderDate: 2026-03-01
    netAmount: 383.00
    taxAmount: 23.24
    totalAmount: 406.24
    lines:
      - { id: 11, product: 1, grind: whole, quantity: 10, unitPrice: 24.00, taxes: [1], amount: 240.00 }
      - { id: 12, product: 2, grind: filter, quantity: 4, unitPrice: 32.00, taxes: [1], amount: 128.00 }
      - { id: 13, product: 5, quantity: 2, unitPrice: 7.50, taxes: [2], amount: 15.00 }

  # Above its customer's credit limit, so confirming it asks.
  - id: 2
    customer: 2
    orderDate: 2026-03-01
    netAmount: 720.00
    taxAmount: 39.60
    totalAmount: 759.60
    notes: First order for the second counter.
    lines:
      - { id: 21, product: 1, grind: espresso, quantity: 30, unitPrice: 24.00, taxes: [1], amount: 720.00 }

  - id: 3
    customer: 3
    status: CONFIRMED
    orderDate: 2026-02-23
    confirmedOn: 2026-02-23
    deliveryDate: 2026-03-03
    invoice: 1
    netAmount: 168.00
    taxAmount: 9.24
    totalAmount: 177.24
    lines:
      - { id: 31, product: 3, grind: filter, quantity: 6, unitPrice: 28.00, taxes: [1], amount: 168.00 }

  - id: 4
    customer: 4
    status: SHIPPED
    orderDate: 2026-01-05
    confirmedOn: 2026-01-05
    deliveryDate: 2026-01-08
    shippedOn: 2026-01-07
    invoice: 2
    netAmount: 240.00
    taxAmount: 13.20
    totalAmount: 253.20
    lines:
      - { id: 41, product: 4, grind: espresso, quantity: 8, unitPrice: 30.00, taxes: [1], amount: 240.00 }

  # Its customer is on hold, so confirming it fails.
  - id: 5
    customer: 4
    orderDate: 2026-02-27
    deliveryDate: 2026-03-06
    netAmount: 120.00
    taxAmount: 6.60
    totalAmount: 126.60
    lines:
      - { id: 51, product: 1, grind: whole, quantity: 5, unitPrice: 24.00, taxes: [1], amount: 120.00 }
