<?xml version="1.0" encoding="UTF-8"?>
<object-views xmlns="http://axelor.com/xml/ns/object-views">
  <grid name="product-grid" title="Products" model="example.larkfield.trade.db.Product">
    <field name="code"/>
    <field name="name"/>
    <field name="price"/>
  </grid>

  <form name="product-form" title="Product" model="example.larkfield.trade.db.Product">
    <panel name="overviewPanel" title="Overview">
      <field name="code"/>
      <field name="name"/>
      <field name="price"/>
      <field name="taxes" widget="Tags"/>
      <field name="discontinued"/>
    </panel>
  </form>

  <action-record name="action-product-discontinue" model="example.larkfield.trade.db.Product">
    <field name="discontinued" expr="eval: true"/>
  </action-record>
</object-views>
