<?xml version="1.0" encoding="UTF-8"?>
<object-views xmlns="http://axelor.com/xml/ns/object-views">
  <menuitem name="menu-{module}-{entity}" title="Cases" action="cases.{module}.{entity}"/>

  <action-view name="cases.{module}.{entity}" title="Cases" model="example.m{module}.db.Case{module}x{entity}">
    <view type="grid" name="case-{module}-{entity}-grid"/>
    <view type="form" name="case-{module}-{entity}-form"/>
  </action-view>

  <grid name="case-{module}-{entity}-grid" title="Cases" model="example.m{module}.db.Case{module}x{entity}">
    <field name="name"/>
    <field name="amount"/>
  </grid>

  <form name="case-{module}-{entity}-form" title="Case" model="example.m{module}.db.Case{module}x{entity}">
    <panel name="mainPanel">
      <field name="name" readonlyIf="stage &gt; 1"/>
      <field name="stage" readonly="true"/>
      <field name="openedOn"/>
      <field name="amount" onChange="action-{module}-{entity}-check"/>
      <field name="origin"/>
      <button name="openBtn" title="Open" showIf="stage == 1"
        onClick="action-{module}-{entity}-check,action-{module}-{entity}-open,save"/>
    </panel>
    <panel-related field="parts" editable="true"/>
  </form>

  <form name="case-{earlier}-{entity}-form" id="m{module}-case-{entity}" title="Case" extension="true"
    model="example.m{earlier}.db.Case{earlier}x{entity}">
    <extend target="//field[@name='origin']">
      <insert position="after">
        <field name="$note{module}" type="string"/>
      </insert>
    </extend>
  </form>

  <action-validate name="action-{module}-{entity}-check">
    <alert message="This is a large case." if="amount &gt; {module}00{entity} &amp;&amp; parts?.any { it.stage == 1 }"/>
  </action-validate>

  <action-record name="action-{module}-{entity}-open" model="example.m{module}.db.Case{module}x{entity}">
    <field name="stage" expr="eval: 2"/>
    <field name="openedOn" expr="eval: __date__.plusDays({module}).minusDays({entity})"/>
  </action-record>
</object-views>
