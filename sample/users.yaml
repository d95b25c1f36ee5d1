users:
  admin: { name: Administrator, admin: true }
  nora: { name: Nora Haddad, roles: [sales], verified: true }
  tom: { name: Tom Okafor, roles: [trainee], verified: true, approver: nora }
  iris: { name: Iris Lindqvist, roles: [accounts], verified: true }
  sam: { name: Sam Ferreira, roles: [warehouse] }
  # A customer, who owns The Copper Kettle.
  maya: { name: Maya Chen, verified: true }

roles:
  sales:
    permissions:
      "*": [read]
      Order: [read, create, update]
      OrderLine: [read, create, update, delete]
      Customer: [read, create, update]
      Invoice: [read, create]
  # Takes orders at list price, and does not see what a customer may owe.
  trainee:
    permissions:
      "*": [read]
      Order: [read, create, update]
      OrderLine: [read, create, update, delete]
    fields:
      OrderLine.unitPrice: read
      Customer.creditLimit: none
  accounts:
    permissions:
      "*": [read]
      Invoice: [read, create, update]
      Customer: [read, update]
      Product: [read, create, update]
  # Sees an order only once it is confirmed.
  warehouse:
    permissions:
      "*": [read]
      Order: [read, update]
    rows:
      Order: "status == OrderStatus.CONFIRMED || status == OrderStatus.SHIPPED"
