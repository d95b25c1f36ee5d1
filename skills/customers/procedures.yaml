open_account:
  title: Open a customer account
  description: Creates a customer with the usual starting credit.
  action: trade.customers
  new: true
  inputs:
    name: { type: string, required: true }
    email: { type: string }
    city: { type: string }
  steps:
    - set: { name: "eval: inputs.name", email: "eval: inputs.email", city: "eval: inputs.city" }
    - save: true

put_on_hold:
  title: Put the customer on hold
  action: trade.customers
  when: "!onHold"
  inputs:
    reason: { type: string, required: true }
  steps:
    - set: { onHold: true }
    - set: { holdReason: "eval: inputs.reason" }
    - save: true

lift_hold:
  title: Lift the hold
  action: trade.customers
  when: "onHold"
  steps:
    - set: { onHold: false }
    - save: true
