- name: a new account starts with the usual credit
  as: nora
  run: open_account
  inputs: { name: Mill Lane Bakery, city: Bath }
  expect:
    status: done
    records:
      Customer: [{ name: Mill Lane Bakery, creditLimit: 500, paymentDays: 30 }]

- name: two customers cannot share a name
  run: open_account
  inputs: { name: Harbour Books }
  expect: { status: error, saved: false, counts: { Customer: 4 } }

- name: the bookkeeper may not open an account
  as: iris
  agent: bookkeeper
  run: open_account
  inputs: { name: Mill Lane Bakery }
  expect: { status: refused, asked: false }

- name: a hold keeps its reason
  as: iris
  agent: bookkeeper
  run: put_on_hold
  id: 3
  inputs: { reason: Asked to pause until May. }
  expect: { status: done, changes: { onHold: true, holdReason: Asked to pause until May. } }

- name: lifting a hold empties its reason
  run: lift_hold
  id: 4
  expect: { status: done, cleared: { holdReason: INV-0002 is overdue. } }
