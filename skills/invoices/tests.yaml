- name: a payment is dated today
  now: &monday 2026-03-02T09:00:00Z
  as: iris
  agent: bookkeeper
  run: record_payment
  id: 1
  expect: { status: done, changes: { paid: true, paidOn: 2026-03-02 }, messages: [] }

- name: a late payment is pointed out
  now: *monday
  run: record_payment
  id: 2
  expect: { status: done, saved: true, messages: [{ text: INV-0002 was paid late. }] }

- name: a payment cannot be dated in the future
  now: *monday
  run: record_payment
  id: 1
  inputs: { paidOn: 2026-03-03 }
  expect: { status: error, saved: false }

- name: a seller may not record a payment
  as: nora
  run: record_payment
  id: 1
  expect: { status: refused, asked: false }
