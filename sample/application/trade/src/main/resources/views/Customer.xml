<?xml version="1.0" encoding="UTF-8"?>
<object-views xmlns="http://axelor.com/xml/ns/object-views">
  <grid name="customer-grid" title="Customers" model="example.larkfield.trade.db.Customer">
    <field name="name"/>
    <field name="city"/>
    <field name="creditLimit"/>
    <field name="onHold"/>
  </grid>

  <form name="customer-form" title="Customer" model="example.larkfield.trade.db.Customer" onNew="action-customer-defaults">
    <panel name="contactPanel" title="Contact">
      <field name="name" colSpan="12"/>
      <field name="email"/>
      <field name="city"/>
    </panel>
    <panel name="creditPanel" title="Credit">
      <field name="creditLimit"/>
      <field name="paymentDays"/>
      <field name="onHold" onChange="action-customer-follow-hold"/>
      <field name="holdReason" showIf="onHold"/>
    </panel>
  </form>

  <action-record name="action-customer-defaults" model="example.larkfield.trade.db.Customer">
    <field name="creditLimit" expr="500"/>
  </action-record>

  <action-attrs name="action-customer-follow-hold">
    <attribute for="holdReason" name="required" expr="onHold"/>
    <attribute for="holdReason" name="value" expr="eval: null" if="!onHold"/>
  </action-attrs>
</object-views>
