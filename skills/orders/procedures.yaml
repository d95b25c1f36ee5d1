# The credit limit alert has no entry under `interactions`: it is for a person to decide, and the Inbox lists it.
confirm_order:
  title: Confirm the order
  description: Checks the customer's credit, confirms the order and issues its invoice.
  action: trade.orders
  when: "status == OrderStatus.DRAFT"
  inputs:
    deliveryDate: { type: date }
  steps:
    - set: { deliveryDate: "eval: inputs.deliveryDate ?: deliveryDate" }
    - click: confirmBtn

start_order:
  title: Start an order
  description: Creates an empty draft, dated today.
  action: trade.orders
  new: true
  when: "status == OrderStatus.DRAFT"
  inputs:
    customer: { type: reference, model: example.larkfield.trade.db.Customer, required: true }
  steps:
    - set: { customer: "eval: inputs.customer" }
    - save: true

add_product:
  title: Add a product to the order
  description: Adds a line at the product's list price.
  action: trade.orders
  when: "status == OrderStatus.DRAFT && !inputs.product.discontinued"
  inputs:
    product: { type: reference, model: example.larkfield.trade.db.Product, required: true }
    quantity: { type: integer, required: true }
  steps:
    # A set, not a seed: the product's onChange brings the price and the taxes.
    - add: lines
    - set: { "lines[-1].product": "eval: inputs.product" }
    - set: { "lines[-1].quantity": "eval: inputs.quantity" }
    - save: true

change_quantity:
  title: Change a line's quantity
  action: trade.orders
  when: "status == OrderStatus.DRAFT"
  inputs:
    line: { type: reference, model: example.larkfield.trade.db.OrderLine, required: true }
    quantity: { type: integer, required: true }
  steps:
    - set: { "lines[@line].quantity": "eval: inputs.quantity" }
    - save: true

remove_line:
  title: Remove a line from the order
  action: trade.orders
  when: "status == OrderStatus.DRAFT"
  inputs:
    line: { type: reference, model: example.larkfield.trade.db.OrderLine, required: true }
  steps:
    - remove: "lines[@line]"
    - save: true

schedule_delivery:
  title: Schedule the delivery
  action: trade.orders
  when: "status == OrderStatus.DRAFT || status == OrderStatus.CONFIRMED"
  inputs:
    date: { type: date, required: true }
    window: { type: string }
  steps:
    - set: { deliveryDate: "eval: inputs.date" }
    - set: { attrs.deliveryWindow: "eval: inputs.window ?: deliveryWindow" }
    - save: true

ship_order:
  title: Mark the order as shipped
  action: trade.orders
  when: "status == OrderStatus.CONFIRMED"
  steps:
    - click: shipBtn

cancel_order:
  title: Cancel the order for good
  action: trade.orders
  when: "status == OrderStatus.DRAFT"
  steps:
    - click: cancelBtn
  interactions:
    # The approval card has just asked the same thing.
    "cancelBtn: A cancelled order cannot be reopened*": accept
