//! What cannot be simulated stops, and no Java code can see that.

use greenroom_java::syntax;
use greenroom_values::budget::{self, Allowance};
use greenroom_values::{Error, ErrorKind};

use crate::support::{printed, run};

fn stop(body: &str, rest: &str) -> Error {
    let (printed, result) = run(body, rest);
    let error = result.expect_err("a stop");
    assert_eq!((&error.kind, printed.as_str()), (&ErrorKind::Unsupported, ""), "{error}");
    error
}

#[test]
fn a_stop_passes_every_handler_and_carries_the_stack() {
    let error = stop(
        r#"try (AutoCloseable door = () -> System.out.print("closed")) { Printer.print(); }
        catch (Throwable e) { System.out.print("caught"); } finally { System.out.print("finally"); }"#,
        "import org.acme.Pdf;\nclass Printer {\n static void print() {\n Pdf.render(1);\n } }",
    );
    assert_eq!(
        error.message,
        "Greenroom does not support org.acme.Pdf.render(Integer): the class org.acme.Pdf has no source here"
    );
    let stack: Vec<_> = error.stack.iter().map(ToString::to_string).collect();
    assert_eq!(stack, ["Printer.print(Main.java:4)", "Main.main(Main.java:6)"]);
}

#[test]
fn a_stop_passes_reflection_and_static_initialisers() {
    let rest = "class Holder { static { new Absent(); } static void touch() {} }";
    stop(r#"try { Holder.class.getDeclaredMethod("touch").invoke(null); } catch (Throwable e) {}"#, rest);
}

#[test]
fn what_is_missing_costs_nothing_until_it_is_reached() {
    let body = r#"Pdf none = null;
        if (none != null) { none.pages().forEach(page -> page.draw(Pdf.Size.A4)); new Pdf(); }
        try { System.out.print(args instanceof Pdf); } catch (Pdf.Failure e) {}
        System.out.print(Pdf.class.getName());"#;
    assert_eq!(printed(body, "import org.acme.Pdf;"), "falseorg.acme.Pdf");
}

#[test]
fn a_field_that_cannot_be_made_stops_the_run_only_when_it_is_read() {
    let rest = "import org.acme.Pdf; class Job { static Object size = Pdf.size(); static Object copy = size; Object pdf = new Pdf(); int pages = 2; }
        class Begun { Object pdf = make(); Object make() { return new Pdf(); } }";
    assert_eq!(printed("System.out.print(new Job().pages);", rest), "2");
    assert!(stop("Object read = new Job().pdf;", rest).message.ends_with("has no source here, for the field Job.pdf"));
    assert!(stop("Object read = Job.copy;", rest).message.contains("org.acme.Pdf.size()"));
    stop("new Begun();", rest);
}

#[test]
fn each_kind_of_missing_thing_is_named() {
    let cases = [
        ("\"a\".shout();", "java.lang.String.shout()"),
        ("Object size = Pdf.A4;", "the field Pdf.A4: the class org.acme.Pdf has no source here"),
        ("Pdf.A4.width();", "the field Pdf.A4"),
        ("new Report();", "org.acme.Pdf.new()"),
        ("new Pdf() {};", "extending org.acme.Pdf"),
        ("new ProcessBuilder(\"ls\");", "java.lang.ProcessBuilder.new(String)"),
        ("Pdf.class.getMethods();", "the class org.acme.Pdf has no source here"),
    ];
    for (body, named) in cases {
        let error = stop(body, "import org.acme.Pdf; class Report extends Pdf {}");
        assert!(error.message.contains(named), "{body}: {error}");
    }
}

#[test]
fn endless_allocation_stops() {
    for body in ["String s = \"ab\"; while (true) s += s;", "var grid = new long[100000][2000000000];"] {
        let _account = budget::open(Allowance::JAVA);
        budget::allocate(Allowance::JAVA.memory - (8 << 20));
        let error = stop(&format!("try {{ {body} }} catch (Throwable e) {{}}"), "");
        assert!(error.message.contains("MiB"), "{error}");
    }
}

#[test]
fn endless_work_stops() {
    for body in ["while (true) try { continue; } finally {}", "Again.again();"] {
        let _account = budget::open(Allowance::JAVA);
        budget::work((Allowance::JAVA.steps - 30_000) * 16);
        let error = stop(body, "class Again { static void again() { try { again(); } finally { again(); } } }");
        assert!(error.message.contains("steps"), "{error}");
    }
}

#[test]
fn deep_code_runs_on_a_small_stack_and_deeper_is_refused() {
    let sum = |terms: usize| format!("int n = 1; System.out.print(n{});", " + n".repeat(terms - 1));
    let chain = format!("System.out.print(\"a\"{});", ".trim()".repeat(900));
    let branches = format!("{} System.out.print(1);", "if (args.length > 0) {} else ".repeat(900));
    assert_eq!([printed(&sum(900), ""), printed(&chain, ""), printed(&branches, "")], ["900", "a", "1"]);
    let error = syntax::parse(&format!("class A {{ void f() {{ {} }} }}", sum(5000))).expect_err("too deep");
    assert_eq!(error.message, "the code is nested more than 1000 deep");
}

#[test]
fn classes_that_extend_each_other_end_in_an_error() {
    let rest = "class A<T extends T> extends B<T> { static final int X = B.Y; } class B<T> extends A<B<T>> { static final int Y = A.X; }";
    let error = run("int x = A.X; new A().toString();", rest).1.expect_err("an error");
    assert_eq!(error.kind, ErrorKind::Throws { exception: "StackOverflowError".into() });
}
