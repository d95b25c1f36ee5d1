<?xml version="1.0" encoding="UTF-8"?>
<domain-models xmlns="http://axelor.com/xml/ns/domain-models">
  <module name="trade" package="example.larkfield.trade.db"/>

  <entity name="Product">
    <string name="code" required="true" unique="true"/>
    <string name="name" required="true"/>
    <decimal name="price" title="List price" precision="12" scale="2" min="0"/>
    <many-to-many name="taxes" ref="Tax"/>
    <boolean name="discontinued"/>
  </entity>

  <entity name="Tax">
    <string name="code" required="true" unique="true"/>
    <string name="name" required="true"/>
    <decimal name="rate" precision="6" scale="4" min="0"/>
  </entity>
</domain-models>
