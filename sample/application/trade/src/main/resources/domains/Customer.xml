<?xml version="1.0" encoding="UTF-8"?>
<domain-models xmlns="http://axelor.com/xml/ns/domain-models">
  <module name="trade" package="example.larkfield.trade.db"/>

  <entity name="Customer">
    <string name="name" required="true" unique="true"/>
    <string name="email"/>
    <string name="city"/>
    <decimal name="creditLimit" title="Credit limit" precision="12" scale="2" min="0"/>
    <integer name="paymentDays" title="Days to pay" min="0" max="90" default="30"/>
    <boolean name="onHold" title="On hold"/>
    <string name="holdReason" title="Reason for the hold"/>
  </entity>
</domain-models>
