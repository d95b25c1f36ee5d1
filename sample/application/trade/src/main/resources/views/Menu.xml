<?xml version="1.0" encoding="UTF-8"?>
<object-views xmlns="http://axelor.com/xml/ns/object-views">
  <menuitem name="trade" title="Trade"/>
  <menuitem name="trade-orders" parent="trade" title="Orders" action="trade.orders"/>
  <menuitem name="trade-invoices" parent="trade" title="Invoices" action="trade.invoices"/>
  <menuitem name="trade-customers" parent="trade" title="Customers" action="trade.customers"/>
  <menuitem name="trade-products" parent="trade" title="Products" action="trade.products"/>

  <action-view name="trade.orders" title="Orders" model="example.larkfield.trade.db.Order">
    <view type="grid" name="order-grid"/>
    <view type="form" name="order-form"/>
  </action-view>

  <action-view name="trade.invoices" title="Invoices" model="example.larkfield.trade.db.Invoice">
    <view type="grid" name="invoice-grid"/>
    <view type="form" name="invoice-form"/>
  </action-view>

  <action-view name="trade.customers" title="Customers" model="example.larkfield.trade.db.Customer">
    <view type="grid" name="customer-grid"/>
    <view type="form" name="customer-form"/>
  </action-view>

  <action-view name="trade.products" title="Products" model="example.larkfield.trade.db.Product">
    <view type="grid" name="product-grid"/>
    <view type="form" name="product-form"/>
  </action-view>
</object-views>
