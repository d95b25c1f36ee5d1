<?xml version="1.0" encoding="UTF-8"?>
<domain-models xmlns="http://axelor.com/xml/ns/domain-models">
  <module name="trade" package="example.larkfield.trade.db"/>

  <sequence name="trade.invoice" prefix="INV-" padding="4"/>

  <entity name="Invoice">
    <string name="number" sequence="trade.invoice" namecolumn="true" readonly="true" column="invoice_number"/>
    <many-to-one name="customer" ref="Customer" required="true"/>
    <string name="orderReference" title="Order"/>
    <date name="issuedOn" title="Issued on" required="true"/>
    <date name="dueOn" title="Due on"/>
    <decimal name="totalAmount" title="Total" precision="12" scale="2"/>
    <date name="paidOn" title="Paid on"/>
    <boolean name="paid"/>
  </entity>
</domain-models>
