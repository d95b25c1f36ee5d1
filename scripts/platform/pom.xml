<?xml version="1.0" encoding="UTF-8"?>
<!-- The published jars of an Axelor server. Maven only resolves them: scripts/platform/server builds and starts it. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>greenroom</groupId>
  <artifactId>platform</artifactId>
  <version>0</version>

  <properties>
    <axelor.version>8.1.1</axelor.version>
    <birt.version>4.22.0</birt.version>
    <tomcat.version>10.1.52</tomcat.version>
  </properties>

  <!-- The platform is built with Gradle, which takes the highest version of a library. Maven takes the nearest. -->
  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>com.fasterxml.jackson</groupId>
        <artifactId>jackson-bom</artifactId>
        <version>2.21.0</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <dependency>
        <groupId>org.jboss.logging</groupId>
        <artifactId>jboss-logging</artifactId>
        <version>3.6.0.Final</version>
      </dependency>
      <dependency>
        <groupId>javax.cache</groupId>
        <artifactId>cache-api</artifactId>
        <version>1.1.1</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>com.axelor</groupId>
      <artifactId>axelor-core</artifactId>
      <version>${axelor.version}</version>
      <!-- Most of the download, and of no use to the sample: JavaScript, reports, S3 and MySQL. -->
      <exclusions>
        <exclusion><groupId>org.graalvm.polyglot</groupId><artifactId>js</artifactId></exclusion>
        <exclusion><groupId>org.eclipse.birt</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>io.minio</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>com.mysql</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>com.axelor</groupId>
      <artifactId>axelor-web</artifactId>
      <version>${axelor.version}</version>
      <exclusions>
        <exclusion><groupId>com.axelor</groupId><artifactId>axelor-core</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>com.axelor</groupId>
      <artifactId>axelor-tools</artifactId>
      <version>${axelor.version}</version>
    </dependency>

    <!-- The platform names these interfaces as it starts. -->
    <dependency>
      <groupId>org.eclipse.birt</groupId>
      <artifactId>org.eclipse.birt.core</artifactId>
      <version>${birt.version}</version>
      <exclusions>
        <exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.eclipse.birt</groupId>
      <artifactId>org.eclipse.birt.report.engine</artifactId>
      <version>${birt.version}</version>
      <exclusions>
        <exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.eclipse.birt</groupId>
      <artifactId>org.eclipse.birt.report.model</artifactId>
      <version>${birt.version}</version>
      <exclusions>
        <exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>

    <dependency>
      <groupId>org.apache.tomcat.embed</groupId>
      <artifactId>tomcat-embed-core</artifactId>
      <version>${tomcat.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.tomcat.embed</groupId>
      <artifactId>tomcat-embed-websocket</artifactId>
      <version>${tomcat.version}</version>
    </dependency>
  </dependencies>
</project>
