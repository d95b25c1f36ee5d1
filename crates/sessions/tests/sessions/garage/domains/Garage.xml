<domain-models>
  <module name="garage" package="example.garage.db"/>

  <enum name="Stage">
    <item name="BOOKED"/>
    <item name="STARTED"/>
  </enum>

  <entity name="Driver">
    <string name="name"/>
    <string name="phone"/>
  </entity>

  <entity name="Mechanic">
    <string name="name"/>
  </entity>

  <entity name="Repair">
    <string name="name" max="20"/>
    <string name="log"/>
    <string name="remark"/>
    <string name="bay"/>
    <enum name="stage" ref="Stage" default="BOOKED"/>
    <integer name="mileage"/>
    <integer name="warranty" nullable="true"/>
    <boolean name="urgent"/>
    <decimal name="total" scale="2" precision="12"/>
    <date name="dueOn"/>
    <many-to-one name="driver" ref="Driver"/>
    <one-to-many name="jobs" ref="Job" mappedBy="repair"/>
    <one-to-many name="faults" ref="Fault" mappedBy="repair"/>
    <many-to-many name="crew" ref="Mechanic"/>
  </entity>

  <entity name="Job">
    <many-to-one name="repair" ref="Repair"/>
    <string name="name"/>
    <string name="log"/>
    <integer name="rank"/>
    <integer name="hours" min="0"/>
    <decimal name="cost" scale="2" precision="12"/>
    <one-to-many name="parts" ref="Part" mappedBy="job"/>
  </entity>

  <entity name="Part">
    <many-to-one name="job" ref="Job"/>
    <string name="name"/>
    <integer name="count" default="1"/>
  </entity>

  <entity name="Fault">
    <many-to-one name="repair" ref="Repair"/>
    <string name="name"/>
    <string name="log"/>
  </entity>
</domain-models>
