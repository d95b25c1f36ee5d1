<?xml version="1.0" encoding="UTF-8"?>
<domain-models xmlns="http://axelor.com/xml/ns/domain-models">
  <module name="m{module}" package="example.m{module}.db"/>

  <entity name="Case{module}x{entity}">
    <string name="name" required="true"/>
    <integer name="stage" default="1"/>
    <date name="openedOn"/>
    <decimal name="amount" precision="12" scale="2"/>
    <many-to-one name="origin" ref="example.m{earlier}.db.Case{earlier}x{entity}"/>
    <many-to-one name="parent" ref="Case{module}x{entity}"/>
    <one-to-many name="parts" ref="Case{module}x{entity}" mappedBy="parent"/>
  </entity>
</domain-models>
