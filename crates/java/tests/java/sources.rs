//! Finding classes in folders, reloading them, and what their names refer to.

use std::fs;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use greenroom_java::{Machine, Program, Referent};
use greenroom_values::{Result, Runtime, Value};
use tempfile::TempDir;

use crate::support::program;

fn write(root: &Path, class: &str, text: &str) {
    let path = root.join(class.replace('.', "/")).with_extension("java");
    fs::create_dir_all(path.parent().expect("a folder")).expect("a folder");
    fs::write(path, format!("package {};\n{text}", class.rsplit_once('.').expect("a package").0)).expect("a file");
}

fn shop() -> (TempDir, Arc<Program>) {
    let root = TempDir::new().expect("a folder");
    let till = "import base.*; import base.Rates.Band; import static base.Rates.round; import static base.Rates.*;
        public class Till {
            static int total() { return round(Rates.of(Band.HIGH) + Helper.FEE + MINIMUM); }
            static int broken() { return Broken.value(); }
        }";
    write(root.path(), "shop.Till", till);
    write(root.path(), "shop.Helper", "class Helper { static final int FEE = 1; }");
    write(root.path(), "shop.Broken", "class Broken {\n static int value() { return 1 } }");
    write(root.path(), "base.Helper", "public class Helper { public static final int FEE = 500; }");
    let rates = "public class Rates { public enum Band { LOW, HIGH } public static int MINIMUM = 100;
        public static int of(Band band) { return band.ordinal() * 20; } public static int round(int n) { return n; } }";
    write(root.path(), "base.Rates", rates);
    let program = Program::new(vec![root.path().into()], &[], None);
    (root, Arc::new(program))
}

fn call(program: &Arc<Program>, method: &str) -> Result<Value> {
    Machine::new(program.clone(), Rc::new(())).call_static("shop.Till", method, &[])
}

#[test]
fn names_resolve_across_files_and_packages() {
    assert_eq!(call(&shop().1, "total"), Ok(Value::Int(121)));
}

#[test]
fn a_file_that_cannot_be_parsed_costs_only_its_class() {
    let error = call(&shop().1, "broken").expect_err("a stop");
    assert!(
        !error.would_throw() && error.message.ends_with("Broken.java:3 cannot be parsed: `;` is missing"),
        "{error}"
    );
}

#[test]
fn a_reload_sees_an_edit_and_keeps_the_other_files() {
    let (root, before) = shop();
    assert_eq!(call(&before, "total"), Ok(Value::Int(121)));
    write(root.path(), "shop.Helper", "class Helper { static final int FEE = 33; }");
    let after = Arc::new(before.reloaded(vec![root.path().into()], None));
    assert_eq!((call(&before, "total"), call(&after, "total")), (Ok(Value::Int(121)), Ok(Value::Int(153))));
    let tree = |program: &Program| program.declaration(program.class_named("shop.Till")).cloned().expect("a class");
    assert!(Arc::ptr_eq(&tree(&before), &tree(&after)));
}

#[test]
fn threads_share_a_program_and_not_its_statics() {
    let program = program(
        "class Count { static int n; static int next() { return new Object() { int get() { return ++n; } }.get(); } }",
    );
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                assert_eq!(
                    Machine::new(program.clone(), Rc::new(())).call_static("Count", "next", &[]),
                    Ok(Value::Int(1))
                )
            });
        }
    });
}

#[test]
fn a_name_at_a_position_has_its_referent() {
    let text = "class Till { Rates rates; int total(int net) { Runnable r = () -> rates.of(net); return new Rates(1).of(\"x\"); } }
        class Rates { Rates(int n) {} int of(int n) { return n; } int of(String s) { return 0; } }";
    let program = program(text);
    let (till, rates) = (program.class_named("Till"), program.class_named("Rates"));
    let at = |word: &str| program.referent(till, text.find(word).expect("the word") as u32 + 1);
    let method = |method| Some(Referent::Method { method, receiver: Some(rates) });
    assert_eq!(at("Rates rates"), Some(Referent::Class(rates)));
    assert_eq!(at("rates.of"), program.field_named(till, "rates").map(Referent::Field));
    assert_eq!([at("of(net"), at("of(\"x")], [0, 1].map(|index| method(program.methods(rates)[index])));
    assert_eq!(at("Rates(1"), method(program.constructors(rates)[0]));
    assert!(
        matches!(at("net);"), Some(Referent::Local(place)) if place.offset as usize == text.find("net").expect("a parameter"))
    );
}

#[test]
fn the_calls_of_a_method_include_those_of_its_lambdas_and_classes() {
    let program = program(
        "class A { void f() {\n g();\n Runnable r = this::h;\n new Object() { void x() {\n i(); } }; }\n void g() {} void h() {} void i() {} }",
    );
    let calls = program.references(program.methods(program.class_named("A"))[0]).into_iter().filter_map(|reference| {
        match reference.to {
            Referent::Method { method, .. } => Some(format!("{}:{}", program.method(method).name, reference.line)),
            _ => None,
        }
    });
    assert_eq!(calls.collect::<Vec<_>>(), ["g:2", "h:3", "<init>:4", "i:5"]);
}
