<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>org.mixrate</groupId>
  <artifactId>mixrate</artifactId>
  <version>0.2.0</version>
  <packaging>pom</packaging>

  <name>mixrate</name>
  <description>How fast a Markov chain Monte Carlo sampler converges, in 1-Wasserstein distance.</description>
  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0</url>
    </license>
  </licenses>

  <modules>
    <module>mixrate-core</module>
    <module>mixrate-lang</module>
    <module>mixrate-io</module>
    <module>mixrate-cli</module>
    <module>mixrate-dist</module>
    <module>mixrate-validation</module>
    <module>mixrate-bench</module>
  </modules>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <build.folder>target</build.folder>
    <jspecify.mode>false</jspecify.mode>
    <!-- Surefire leaves out the tests with this tag, unless the profile of the same name is active. -->
    <excludedGroups>slow</excludedGroups>
    <!-- Tests run in a JVM like the command's. -->
    <argLine>"@${maven.multiModuleProjectDirectory}/bin/jvm.options" "@${maven.multiModuleProjectDirectory}/bin/collector.options"</argLine>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.1</version>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>6.1.3</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <version>3.27.7</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <version>1.9.3</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <directory>${project.basedir}/${build.folder}</directory>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.3.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.14.0</version>
          <configuration>
            <compilerArgs>
              <!-- Bootstrapping invokedynamic for every string concatenation slows the command's start. -->
              <arg>-XDstringConcat=inline</arg>
              <!-- What a module exports must not need what it hides. -->
              <arg>-Xlint:exports</arg>
            </compilerArgs>
            <!-- Tests use the class path, where they reach the packages that no module exports. -->
            <useModulePath>false</useModulePath>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <version>3.5.3</version>
          <configuration>
            <useModulePath>false</useModulePath>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <version>3.4.2</version>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.1.4</version>
        </plugin>
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
          <configuration>
            <java>
              <palantirJavaFormat>
                <version>2.103.0</version>
              </palantirJavaFormat>
            </java>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>

  <profiles>
    <!-- The build that bin/mixrate runs. It has its own folder, so that it can run beside any other. -->
    <profile>
      <id>launcher</id>
      <activation>
        <property>
          <name>mixrate.launcher</name>
        </property>
      </activation>
      <properties>
        <build.folder>target/launcher</build.folder>
        <maven.test.skip>true</maven.test.skip>
      </properties>
    </profile>
    <!-- A module with a descriptor is a library, and gets jars of its sources and its Javadoc. -->
    <profile>
      <id>library</id>
      <activation>
        <file>
          <exists>src/main/java/module-info.java</exists>
        </file>
        <property>
          <name>!mixrate.launcher</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-source-plugin</artifactId>
            <version>3.3.1</version>
            <executions>
              <execution>
                <goals>
                  <goal>jar-no-fork</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-javadoc-plugin</artifactId>
            <version>3.11.2</version>
            <configuration>
              <doclint>all,-missing</doclint>
              <detectOfflineLinks>false</detectOfflineLinks>
              <quiet>true</quiet>
              <use>false</use>
              <bottom>Licensed under Apache-2.0.</bottom>
              <additionalJOptions>
                <additionalJOption>-J-XX:TieredStopAtLevel=1</additionalJOption>
              </additionalJOptions>
            </configuration>
            <executions>
              <execution>
                <goals>
                  <goal>jar</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <!-- NullAway's JSpecify mode needs type annotations from class files, which javac reads from 22 on. -->
    <profile>
      <id>jspecify-mode</id>
      <activation>
        <jdk>[22,)</jdk>
      </activation>
      <properties>
        <jspecify.mode>true</jspecify.mode>
      </properties>
    </profile>
    <!-- Runs the slow tests too. A test that is asked for by name, with -Dtest, runs whatever its tag. -->
    <profile>
      <id>slow</id>
      <activation>
        <property>
          <name>test</name>
        </property>
      </activation>
      <properties>
        <excludedGroups/>
      </properties>
    </profile>
    <!-- All tests write to one file, so that a module's report counts the tests of the other modules too. -->
    <profile>
      <id>coverage</id>
      <properties>
        <jacoco.destFile>${maven.multiModuleProjectDirectory}/target/jacoco.exec</jacoco.destFile>
        <jacoco.dataFile>${jacoco.destFile}</jacoco.dataFile>
      </properties>
      <build>
        <plugins>
          <plugin>
            <groupId>org.jacoco</groupId>
            <artifactId>jacoco-maven-plugin</artifactId>
            <version>0.8.13</version>
            <configuration>
              <includes>org/mixrate/**</includes>
            </configuration>
            <executions>
              <execution>
                <goals>
                  <goal>prepare-agent</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <!-- Format, Error Prone and NullAway. `mvn spotless:apply` mends the format. -->
    <profile>
      <id>lint</id>
      <properties>
        <!-- Classes left by a plain build would count as up to date, and go unchecked. -->
        <build.folder>target/lint</build.folder>
        <errorprone>-Xplugin:ErrorProne -XepExcludedPaths:.*/generated-sources/.*</errorprone>
        <nullaway>-Xep:NullAway:ERROR -XepOpt:NullAway:OnlyNullMarked=true -XepOpt:NullAway:JSpecifyMode=${jspecify.mode}</nullaway>
      </properties>
      <build>
        <plugins>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <executions>
              <execution>
                <phase>validate</phase>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <compilerArgs combine.children="append">
                <arg>-Werror</arg>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
              </compilerArgs>
              <annotationProcessorPaths>
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>2.42.0</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>0.14.4</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${errorprone} ${nullaway}</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${errorprone} -Xep:NullAway:OFF</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
