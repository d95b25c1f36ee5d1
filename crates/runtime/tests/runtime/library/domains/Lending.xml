<?xml version="1.0" encoding="UTF-8"?>
<domain-models xmlns="http://axelor.com/xml/ns/domain-models">
  <module name="lending" package="example.lending.db"/>

  <enum name="LoanState">
    <item name="OPEN" value="o"/>
    <item name="RETURNED" value="r"/>
  </enum>

  <entity name="Branch">
    <string name="code" unique="true"/>
    <string name="name"/>
  </entity>

  <entity name="Member">
    <string name="firstName"/>
    <string name="lastName" required="true"/>
    <string name="label" namecolumn="true"><![CDATA[
      return firstName + " " + getLastName();
    ]]></string>
    <string name="home"><![CDATA[ return branch.getName(); ]]></string>
    <string name="badge"><![CDATA[ return BadgePrinter.print(this); ]]></string>
    <integer name="loanCount" formula="true"><![CDATA[ SELECT COUNT(*) FROM lending_loan ]]></integer>
    <decimal name="debt" scale="2" precision="10"/>
    <many-to-one name="branch" ref="Branch"/>
    <finder-method name="findByBranch" using="branch" all="true" orderBy="-lastName"/>
    <finder-method name="findByFamily" using="String:family" filter="self.lastName = :family"/>
  </entity>

  <entity name="Loan">
    <many-to-one name="member" ref="Member"/>
    <many-to-one name="clerk" ref="com.axelor.auth.db.User"/>
    <many-to-one name="firstItem" ref="LoanItem"/>
    <enum name="state" ref="LoanState" default="OPEN"/>
    <date name="dueOn"/>
    <integer name="renewals"/>
    <string name="note"/>
    <one-to-many name="items" ref="LoanItem" mappedBy="loan"/>
    <extra-code><![CDATA[
      public static final int MAX_RENEWALS = 2;
      public static final int MAX_WEEKS = (MAX_RENEWALS + 1) * 3;
    ]]></extra-code>
  </entity>

  <entity name="LoanItem">
    <many-to-one name="loan" ref="Loan"/>
    <string name="name" required="true"/>
    <decimal name="fee" scale="2" precision="10"/>
  </entity>

  <entity name="App">
    <string name="code"/>
    <boolean name="active"/>
  </entity>

  <entity name="AppLateFees">
    <integer name="graceDays" default="3"/>
  </entity>
</domain-models>
