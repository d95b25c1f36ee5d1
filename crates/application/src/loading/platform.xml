<?xml version="1.0" encoding="UTF-8"?>
<!--
  The platform's models, with their main fields. An application's own declarations merge over these.
  Unlike an application's file, this one changes package as it goes.
-->
<domain-models>

  <module package="com.axelor.db"/>

  <!-- These three are no models: they hold the fields that the platform adds to the others. -->
  <entity name="Model">
    <long name="id" nullable="true" readonly="true" copy="false"/>
    <integer name="version" nullable="true" readonly="true" copy="false"/>
    <boolean name="archived" nullable="true"/>
    <boolean name="selected" transient="true"/>
    <long name="cid" nullable="true" transient="true" copy="false"/>
  </entity>

  <entity name="AuditFields">
    <datetime name="createdOn" readonly="true" copy="false"/>
    <datetime name="updatedOn" readonly="true" copy="false"/>
    <many-to-one name="createdBy" ref="com.axelor.auth.db.User" readonly="true" copy="false"/>
    <many-to-one name="updatedBy" ref="com.axelor.auth.db.User" readonly="true" copy="false"/>
  </entity>

  <entity name="CustomFields">
    <string name="attrs" title="Attributes" json="true"/>
  </entity>

  <module package="com.axelor.auth.db"/>

  <entity name="User">
    <string name="code" title="Login" required="true" unique="true"/>
    <string name="name" required="true"/>
    <string name="email" unique="true"/>
    <string name="password" password="true"/>
    <string name="language"/>
    <boolean name="blocked"/>
    <datetime name="activateOn"/>
    <datetime name="expiresOn"/>
    <many-to-one name="group" ref="Group"/>
    <many-to-many name="roles" ref="Role"/>
    <many-to-many name="permissions" ref="Permission"/>
    <many-to-many name="metaPermissions" ref="com.axelor.meta.db.MetaPermission"/>
  </entity>

  <entity name="Group">
    <string name="code" required="true" unique="true"/>
    <string name="name" required="true" unique="true"/>
    <boolean name="technicalStaff"/>
    <many-to-many name="roles" ref="Role"/>
    <many-to-many name="permissions" ref="Permission"/>
    <many-to-many name="metaPermissions" ref="com.axelor.meta.db.MetaPermission"/>
    <many-to-many name="menus" ref="com.axelor.meta.db.MetaMenu"/>
    <many-to-many name="views" ref="com.axelor.meta.db.MetaView"/>
  </entity>

  <entity name="Role">
    <string name="name" required="true" unique="true"/>
    <string name="description"/>
    <many-to-many name="permissions" ref="Permission"/>
    <many-to-many name="metaPermissions" ref="com.axelor.meta.db.MetaPermission"/>
    <many-to-many name="menus" ref="com.axelor.meta.db.MetaMenu"/>
  </entity>

  <entity name="Permission">
    <string name="name"/>
    <string name="object"/>
    <string name="condition" max="1024"/>
    <string name="conditionParams"/>
    <boolean name="canRead"/>
    <boolean name="canWrite"/>
    <boolean name="canCreate"/>
    <boolean name="canRemove"/>
    <boolean name="canImport"/>
    <boolean name="canExport"/>
  </entity>

  <module package="com.axelor.meta.db"/>

  <entity name="MetaFile">
    <string name="fileName" required="true" namecolumn="true"/>
    <string name="filePath" required="true"/>
    <string name="storeType"/>
    <long name="fileSize"/>
    <string name="fileType"/>
    <string name="description"/>
  </entity>

  <entity name="MetaAttachment">
    <string name="objectName"/>
    <long name="objectId"/>
    <many-to-one name="metaFile" ref="MetaFile"/>
  </entity>

  <entity name="MetaSequence">
    <string name="name" required="true"/>
    <string name="prefix"/>
    <string name="suffix"/>
    <integer name="padding"/>
    <integer name="increment"/>
    <long name="initial"/>
    <long name="next"/>
  </entity>

  <entity name="MetaModule">
    <string name="name"/>
    <string name="title"/>
  </entity>

  <entity name="MetaModel">
    <string name="name"/>
    <string name="fullName"/>
    <string name="packageName"/>
    <string name="tableName"/>
    <one-to-many name="metaFields" ref="MetaField" mappedBy="metaModel"/>
  </entity>

  <entity name="MetaField">
    <string name="name"/>
    <string name="label"/>
    <string name="typeName"/>
    <string name="packageName"/>
    <string name="relationship"/>
    <string name="mappedBy"/>
    <many-to-one name="metaModel" ref="MetaModel"/>
  </entity>

  <entity name="MetaView">
    <string name="name"/>
    <string name="title"/>
    <string name="type"/>
    <string name="model"/>
  </entity>

  <entity name="MetaAction">
    <string name="name"/>
    <string name="type"/>
    <string name="model"/>
  </entity>

  <entity name="MetaMenu">
    <string name="name"/>
    <string name="title"/>
    <string name="module"/>
    <many-to-one name="parent" ref="MetaMenu"/>
    <many-to-one name="action" ref="MetaAction"/>
  </entity>

  <entity name="MetaSelect">
    <string name="name"/>
    <one-to-many name="items" ref="MetaSelectItem" mappedBy="select"/>
  </entity>

  <entity name="MetaSelectItem">
    <many-to-one name="select" ref="MetaSelect"/>
    <string name="value"/>
    <string name="title"/>
  </entity>

  <entity name="MetaPermission">
    <string name="name"/>
    <string name="object"/>
    <boolean name="active"/>
    <one-to-many name="rules" ref="MetaPermissionRule" mappedBy="metaPermission"/>
  </entity>

  <entity name="MetaPermissionRule">
    <many-to-one name="metaPermission" ref="MetaPermission"/>
    <string name="field"/>
    <boolean name="canRead"/>
    <boolean name="canWrite"/>
    <string name="readonlyIf"/>
    <string name="hideIf"/>
  </entity>

  <entity name="MetaJsonField">
    <string name="name" required="true"/>
    <string name="title"/>
    <string name="type"/>
    <string name="model"/>
    <string name="modelField"/>
    <many-to-one name="jsonModel" ref="MetaJsonModel"/>
    <string name="targetModel"/>
    <many-to-one name="targetJsonModel" ref="MetaJsonModel"/>
    <string name="enumType"/>
    <string name="selection"/>
    <string name="defaultValue"/>
    <string name="help"/>
    <string name="widget"/>
    <integer name="sequence"/>
    <boolean name="required"/>
    <boolean name="readonly"/>
    <boolean name="hidden"/>
    <boolean name="tracked"/>
    <integer name="minSize"/>
    <integer name="maxSize"/>
    <integer name="precision"/>
    <integer name="scale"/>
    <string name="regex"/>
    <string name="domain"/>
    <string name="formView"/>
    <string name="gridView"/>
    <string name="showIf" max="512"/>
    <string name="hideIf" max="512"/>
    <string name="readonlyIf" max="512"/>
    <string name="requiredIf" max="512"/>
    <string name="includeIf" max="512"/>
    <string name="valueExpr" large="true"/>
    <string name="contextField"/>
    <string name="contextFieldValue"/>
    <string name="onChange"/>
    <string name="onClick"/>
    <many-to-many name="roles" ref="com.axelor.auth.db.Role"/>
  </entity>

  <entity name="MetaJsonModel">
    <string name="name"/>
    <string name="title"/>
    <one-to-many name="fields" ref="MetaJsonField" mappedBy="jsonModel"/>
  </entity>

  <entity name="MetaJsonRecord">
    <string name="name"/>
    <string name="jsonModel"/>
    <string name="attrs" json="true"/>
  </entity>

  <module package="com.axelor.team.db"/>

  <entity name="Team">
    <string name="name"/>
    <string name="description" large="true"/>
    <many-to-many name="members" ref="com.axelor.auth.db.User"/>
    <many-to-many name="roles" ref="com.axelor.auth.db.Role"/>
  </entity>

  <entity name="TeamTask">
    <string name="name"/>
    <string name="description" large="true"/>
    <string name="status"/>
    <string name="priority"/>
    <date name="taskDate"/>
    <date name="taskDeadline"/>
    <many-to-one name="team" ref="Team"/>
    <many-to-one name="assignedTo" ref="com.axelor.auth.db.User"/>
  </entity>

  <module package="com.axelor.dms.db"/>

  <entity name="DMSFile">
    <string name="fileName" namecolumn="true"/>
    <boolean name="isDirectory"/>
    <string name="relatedModel"/>
    <long name="relatedId"/>
    <many-to-one name="parent" ref="DMSFile"/>
    <many-to-one name="metaFile" ref="com.axelor.meta.db.MetaFile"/>
  </entity>

  <module package="com.axelor.mail.db"/>

  <entity name="MailMessage">
    <string name="subject"/>
    <string name="body" large="true"/>
    <string name="relatedModel"/>
    <long name="relatedId"/>
    <many-to-one name="author" ref="com.axelor.auth.db.User"/>
  </entity>

</domain-models>
