- name: coffee and supplies leave in one shipment, and the text goes last
  playbook: restock-cafe
  room: &cafe { owner: maya }
  select:
    coffee: [{ ref: HOUSE-1K, quantity: 4, fields: { grind: espresso } }]
    supplies: [{ ref: FILTER-100, quantity: 2 }]
    training: [{ ref: MILK-101, fields: { attendee: Jo } }]
  submit: { by: maya, form: { phone: "+44 117 496 0123", cups: 6 } }
  expect:
    status: submitted
    receipt: { by: maya, rule: 3 }
    effects: 3
    calls:
      - name: ship
        args:
          body:
            parcels:
              - { sku: HOUSE-1K, count: 4, grind: espresso, value: 24 }
              - { sku: FILTER-100, count: 2, grind: null }
              - { sku: TASTING-CUP, count: 6, value: null }
      - { name: training.book, args: { body: { attendee: Jo, shipment: SH-2041 } } }
      - { name: announce }

- name: an autonomous agent submits a small order
  playbook: restock-cafe
  room: { owner: maya, agent_mode: autonomous }
  select: &small { coffee: [{ ref: GUJI-1K, quantity: 3 }] }
  submit: { by: agent, form: &phone { phone: "+44 117 496 0123" } }
  expect: { status: submitted, receipt: { by: agent, rule: 1 } }

- name: on a new account it may not
  playbook: restock-cafe
  room: { owner: maya, agent_mode: autonomous, layers: [new-account] }
  select: *small
  submit: { by: agent, form: *phone }
  expect: { status: refused, effects: 0 }

- name: above 400 the order is a seller's to submit
  playbook: restock-cafe
  room: *cafe
  select: { coffee: [{ ref: HOUSE-1K, quantity: 20 }] }
  submit: { by: maya, form: *phone }
  expect: { status: refused, message: "*role sales*" }

- name: a large order waits for accounts
  playbook: restock-cafe
  room: *cafe
  select: &large { coffee: [{ ref: HOUSE-1K, quantity: 50 }] }
  submit: { by: nora, form: *phone }
  expect: { status: suspended, effects: 0 }

- name: and leaves once approved
  playbook: restock-cafe
  room: *cafe
  select: *large
  submit: { by: nora, form: *phone, approved_by: iris }
  expect: { status: submitted, receipt: { by: nora, rule: 2 } }

- name: no text is sent about a shipment that failed
  playbook: restock-cafe
  room: *cafe
  select: *small
  tenant: { createShipment: { fail: No van today } }
  submit: { by: maya, form: *phone }
  expect: { status: partial, effects: 0, calls: [{ status: failed }, { status: held }] }

- name: the grinder has a submit of its own
  playbook: restock-cafe
  room: *cafe
  select:
    coffee: [{ ref: HOUSE-1K, quantity: 4 }]
    grinder:
      select: { choice: [{ ref: GRINDER-S }] }
      submit: { by: maya, form: { terms: true } }
  submit: { by: maya, form: *phone }
  expect: { status: submitted, calls: [{ name: ship }, { name: announce }] }

- name: a session can be booked outside any playbook, and coffee cannot
  room: *cafe
  select:
    book-training: [{ ref: ESPRESSO-101, fields: { attendee: Jo } }]
    choose-coffee: [{ ref: HOUSE-1K }]
  submit: { by: maya }
  expect:
    status: partial
    calls: [{ name: book-training.book, status: done }, { status: held, message: "*open the playbook restock-cafe" }]
