- name: confirming an order issues its invoice
  now: &monday 2026-03-02T09:00:00Z
  as: nora
  agent: order-desk
  run: confirm_order
  id: 1
  expect:
    status: done
    changes: { status: CONFIRMED, confirmedOn: 2026-03-02, deliveryDate: 2026-03-05 }
    stand_ins: ["*Ledger:book"]
    counts: { Invoice: 3 }
    records:
      Invoice: [{ number: INV-0003, orderReference: LR-0001, dueOn: 2026-04-01, totalAmount: 406.24 }]

- name: the wholesale module gives a large order 15 more days to pay
  now: *monday
  given:
    OrderLine: [{ id: 21, quantity: 100, amount: 2400.00 }]
  run: confirm_order
  id: 2
  answers: [accept]
  expect:
    status: done
    records:
      Invoice: [{ orderReference: LR-0002, dueOn: 2026-04-16, totalAmount: 2532.00 }]

- name: an order above the credit limit waits for the user
  run: confirm_order
  id: 2
  answers: []
  expect:
    status: suspended
    card: { kind: question, message: "*credit limit of Platform Nine Café*" }

- name: the user may go above the credit limit
  now: *monday
  run: confirm_order
  id: 2
  answers: [accept]
  expect:
    status: done
    counts: { Invoice: 3 }
    workflows: [{ name: credit-review, status: waiting, tasks: [{ users: [iris] }] }]

- name: the user may keep it as a draft
  run: confirm_order
  id: 2
  answers: [refuse]
  expect: { status: cancelled, saved: false, counts: { Invoice: 2 } }

- name: a customer on hold cannot order
  run: confirm_order
  id: 5
  expect: { status: error, saved: false, message: "*Night Owl Diner is on hold*" }

- name: an order is confirmed only once
  run: confirm_order
  id: 3
  expect: { status: refused, asked: false }

- name: a new order is a draft dated today
  now: *monday
  as: tom
  run: start_order
  inputs: { customer: 3 }
  expect:
    status: done
    records:
      Order: [{ reference: LR-0006, status: DRAFT, orderDate: 2026-03-02, customer: { id: 3 } }]

- name: a new line takes the list price, even for a trainee who may not set one
  as: tom
  run: add_product
  id: 1
  inputs: { product: 3, quantity: 2 }
  expect:
    status: done
    changes: { netAmount: 439.00, taxAmount: 26.32, totalAmount: 465.32 }

- name: a discontinued product is refused
  run: add_product
  id: 1
  inputs: { product: 6, quantity: 1 }
  expect: { status: refused, asked: false }

- name: the totals follow a quantity
  run: change_quantity
  id: 2
  inputs: { line: 21, quantity: 10 }
  expect: { status: done, changes: { totalAmount: 253.20 }, previous: { totalAmount: 759.60 } }

- name: the totals follow a removed line
  run: remove_line
  id: 1
  inputs: { line: 13 }
  expect: { status: done, changes: { totalAmount: 388.24 }, counts: { OrderLine: 6 } }

- name: the delivery window is a custom field
  run: schedule_delivery
  id: 3
  inputs: { date: 2026-03-04, window: before 8 am }
  expect:
    status: done
    records:
      Order: [{ id: 3, deliveryDate: 2026-03-04, attrs: { deliveryWindow: before 8 am } }]

- name: a delivery cannot come before its order
  run: schedule_delivery
  id: 3
  inputs: { date: 2026-01-01 }
  expect: { status: error, field_errors: { deliveryDate: "The delivery cannot come before the order." } }

- name: the warehouse ships a confirmed order
  now: *monday
  as: sam
  run: ship_order
  id: 3
  expect: { status: done, changes: { status: SHIPPED, shippedOn: 2026-03-02 } }

- name: the warehouse cannot reach a draft
  as: sam
  run: cancel_order
  id: 1
  expect: { status: refused, asked: false }

- name: cancelling answers its own prompt and reports the emptied date
  run: cancel_order
  id: 5
  expect:
    status: done
    answers: [{ source: cancelBtn, accepted: true }]
    cleared: { deliveryDate: 2026-03-06 }
