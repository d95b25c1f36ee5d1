<?xml version="1.0" encoding="UTF-8"?>
<domain-models xmlns="http://axelor.com/xml/ns/domain-models">
  <module name="trade" package="example.larkfield.trade.db"/>

  <sequence name="trade.order" prefix="LR-" padding="4"/>

  <enum name="OrderStatus">
    <item name="DRAFT" title="Draft"/>
    <item name="CONFIRMED" title="Confirmed"/>
    <item name="SHIPPED" title="Shipped"/>
    <item name="CANCELLED" title="Cancelled"/>
  </enum>

  <entity name="Order">
    <string name="reference" sequence="trade.order" namecolumn="true" readonly="true"/>
    <enum name="status" ref="OrderStatus" default="DRAFT"/>
    <many-to-one name="customer" ref="Customer" required="true"/>
    <date name="orderDate" title="Ordered on" required="true"/>
    <date name="deliveryDate" title="Deliver on"/>
    <date name="confirmedOn" title="Confirmed on"/>
    <date name="shippedOn" title="Shipped on"/>
    <one-to-many name="lines" ref="OrderLine" mappedBy="order"/>
    <decimal name="netAmount" title="Net" precision="12" scale="2"/>
    <decimal name="taxAmount" title="Tax" precision="12" scale="2"/>
    <decimal name="totalAmount" title="Total" precision="12" scale="2"/>
    <many-to-one name="invoice" ref="Invoice"/>
    <string name="notes" large="true"/>
  </entity>

  <entity name="OrderLine">
    <many-to-one name="order" ref="Order" required="true" column="trade_order"/>
    <many-to-one name="product" ref="Product" required="true"/>
    <string name="grind" selection="trade.grind"/>
    <integer name="quantity" min="1" default="1" required="true"/>
    <decimal name="unitPrice" title="Unit price" precision="12" scale="2" min="0"/>
    <many-to-many name="taxes" ref="Tax"/>
    <decimal name="amount" precision="12" scale="2"/>
  </entity>
</domain-models>
