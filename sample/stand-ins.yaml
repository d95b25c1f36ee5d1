# Java does not run here. Each entry is the Groovy that runs in its place.
java:
  example.larkfield.trade.web.OrderController:makeInvoice: |
    def issued = new Invoice()
    issued.customer = customer
    issued.orderReference = reference
    issued.issuedOn = __date__
    issued.dueOn = __date__.plusDays(customer.paymentDays)
    issued.totalAmount = totalAmount

    def order = __repo__(Order).find(id)
    order.invoice = __repo__(Invoice).save(issued)
    __repo__(Order).save(order)

    $response.setNotify("Invoice ${order.invoice.number} was issued.")
    $response.setReload(true)
