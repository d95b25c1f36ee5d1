<?xml version="1.0" encoding="UTF-8"?>
<object-views xmlns="http://axelor.com/xml/ns/object-views">
  <grid name="invoice-grid" title="Invoices" model="example.larkfield.trade.db.Invoice">
    <field name="number"/>
    <field name="customer"/>
    <field name="dueOn"/>
    <field name="totalAmount"/>
    <field name="paid"/>
  </grid>

  <form name="invoice-form" title="Invoice" model="example.larkfield.trade.db.Invoice" onSave="action-invoice-check-payment">
    <panel name="overviewPanel" title="Overview" readonly="true">
      <field name="number"/>
      <field name="orderReference"/>
      <field name="customer"/>
      <field name="totalAmount"/>
      <field name="issuedOn"/>
      <field name="dueOn"/>
    </panel>
    <panel name="paymentPanel" title="Payment">
      <field name="paid" onChange="action-invoice-stamp-payment"/>
      <field name="paidOn" showIf="paid" requiredIf="paid"/>
    </panel>
  </form>

  <action-record name="action-invoice-stamp-payment" model="example.larkfield.trade.db.Invoice">
    <field name="paidOn" expr="eval: paid ? __date__ : null"/>
  </action-record>

  <action-validate name="action-invoice-check-payment">
    <error message="A payment cannot be dated in the future." if="paidOn &amp;&amp; paidOn &gt; __date__"/>
    <notify message="${number} was paid late." if="paid &amp;&amp; paidOn &gt; dueOn"/>
  </action-validate>
</object-views>
