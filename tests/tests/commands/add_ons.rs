//! Modules that a build takes as jars.

use std::fs::{self, File};
use std::io::Write;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::support::Greenroom;

const GRADLE: &str = "home/.gradle/caches/modules-2/files-2.1/com.axelor.addons/axelor-badges/2.1.0";
const MAVEN: &str = "home/.m2/repository/com/axelor/addons/axelor-badges/2.1.0";
const CLONE: &str = "git clone --depth 1 --branch 2.1.0 https://github.com/axelor/axelor-badges.git";
const BADGE: &str = r#"<domain-models><module name="badges" package="com.axelor.badges.db"/>
<entity name="Badge"><string name="name"/></entity></domain-models>"#;

/// It imports a badge, whose model and whose Java are the add-on's.
fn club(build: &str) -> Greenroom {
    let club = Greenroom::empty();
    club.write("greenroom.yaml", "application: [club]");
    club.write("club/build.gradle", build);
    club.write("club/gradle.properties", "badgesVersion = 2.1.0\n");
    club.write("club/src/main/java/example/Gate.java", "package example; public class Gate { public static String open() { return com.axelor.badges.Names.loud(\"in\"); } }");
    let input = r#"<input file="badges.csv" type="com.axelor.badges.db.Badge" call="com.axelor.badges.Names:finish"/>"#;
    club.write("club/src/main/resources/data-init/input-config.xml", &format!("<csv-inputs>{input}</csv-inputs>"));
    club.write("club/src/main/resources/data-init/input/badges.csv", "name\ngold\n");
    club
}

fn usual_club() -> Greenroom {
    club("dependencies {\n  api \"com.axelor.addons:axelor-badges:${badgesVersion}\"\n}\n")
}

fn jar(club: &Greenroom, path: &str, files: &[(&str, &str)]) {
    fs::create_dir_all(club.path(path).parent().expect("the jar is written")).expect("the jar is written");
    let mut jar = ZipWriter::new(File::create(club.path(path)).expect("the jar is written"));
    for (name, text) in files {
        jar.start_file(*name, SimpleFileOptions::default()).expect("the jar is written");
        jar.write_all(text.as_bytes()).expect("the jar is written");
    }
    jar.finish().expect("the jar is written");
}

fn said(club: &Greenroom, args: &[&str]) -> String {
    let mut command = club.command(args);
    command.env("HOME", club.path("home")).env_remove("GRADLE_USER_HOME").env_remove("XDG_CACHE_HOME");
    let output = command.output().expect("the jar is written");
    String::from_utf8([output.stdout, output.stderr].concat()).expect("the jar is written")
}

#[test]
fn a_missing_one_is_named_with_its_clone_by_check_by_import_and_at_a_stop() {
    let club = usual_club();
    for args in [&["check"][..], &["import"], &["eval", "example.Gate.open()"]] {
        let said = said(&club, args);
        assert!(said.contains(CLONE), "{args:?}: {said}");
    }
    assert!(said(&club, &["import"]).contains("Nothing was imported"));
}

#[test]
fn each_usual_spelling_is_found_and_the_highest_version_wins() {
    for build in [
        "libs.badges = 'com.axelor.addons:axelor-badges:2.1.0'",
        "api group: 'com.axelor.addons', name: 'axelor-badges', version: '2.1.0'",
        "ext.v = '2.1.0'\nimplementation(\"com.axelor.addons:axelor-badges:$v\")",
        "api 'com.axelor.addons:axelor-badges:2.0.10'\napi 'com.axelor.addons:axelor-badges:2.1.0'",
    ] {
        assert!(said(&club(build), &["check"]).contains(CLONE), "{build}");
    }
    let unneeded = "// api 'com.axelor.addons:axelor-badges:2.1.0'\napi 'com.axelor:axelor-core:8.0.0'
        xjc('package': 'com.axelor.apps.xsd', 'destdir': 'gen')";
    assert!(said(&club(unneeded), &["check"]).contains("No problems"));
}

#[test]
fn a_checkout_of_it_is_enough() {
    let club = usual_club();
    club.write("club/modules/badges/src/main/resources/domains/Badge.xml", BADGE);
    assert!(said(&club, &["check"]).contains("No problems"));
}

#[test]
#[cfg(unix)]
fn cached_jars_give_its_models_and_its_java() {
    let names = "package com.axelor.badges; import com.axelor.badges.db.Badge; public class Names {
        public static String loud(String name) { return name.toUpperCase(); }
        public Object finish(Object bean, java.util.Map<String, Object> row) {
            ((Badge) bean).setName(loud(((Badge) bean).getName()));
            return bean;
        } }";
    let sources = [("com/axelor/badges/Names.java", names), ("com/axelor/badges/db/Badge.java", "generated")];
    for (main, other) in [(format!("{GRADLE}/ab12"), format!("{GRADLE}/cd34")), (MAVEN.into(), MAVEN.into())] {
        let club = usual_club();
        jar(&club, &format!("{main}/axelor-badges-2.1.0.jar"), &[("domains/Badge.xml", BADGE)]);
        let without_sources = said(&club, &["check"]);
        assert!(without_sources.contains("without its source jar") && without_sources.contains(CLONE));

        jar(&club, &format!("{other}/axelor-badges-2.1.0-sources.jar"), &sources);
        assert!(said(&club, &["check"]).contains("No problems"));
        assert!(said(&club, &["import"]).contains("1 created"));
        assert!(said(&club, &["eval", "__repo__(Badge).find(1).name"]).contains("GOLD"));
    }
}

#[test]
#[cfg(unix)]
fn a_damaged_jar_is_reported() {
    let club = usual_club();
    club.write(&format!("{MAVEN}/axelor-badges-2.1.0.jar"), "half a download");
    assert!(said(&club, &["check"]).contains("cannot be unpacked"));
}
