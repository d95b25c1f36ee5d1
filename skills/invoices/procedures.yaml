record_payment:
  title: Record the payment
  action: trade.invoices
  when: "!paid"
  inputs:
    paidOn: { type: date }
  steps:
    - set: { paid: true }
    - set: { paidOn: "eval: inputs.paidOn ?: paidOn" }
    - save: true
