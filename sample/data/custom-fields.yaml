# A custom field is a record, not XML.
MetaJsonField:
  - id: 1
    model: example.larkfield.trade.db.Order
    modelField: attrs
    name: deliveryWindow
    title: Delivery window
    type: string
