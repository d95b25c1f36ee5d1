//! What a host can do: supply classes, inject lazily, intercept, and trace.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use greenroom_java::syntax::Literal;
use greenroom_java::{
    Annotated, AnnotationValue, ClassId, Classes, Definition, Host, Invocation, Machine, MethodId, Program, Source,
};
use greenroom_values::{Builder, Natives, Primitive, Result, Runtime, Type, Value};

use crate::support::{program, source};

#[derive(Default)]
struct Platform {
    log: RefCell<Vec<String>>,
    is_tracing: bool,
}

type Row = RefCell<HashMap<String, Value>>;

impl Platform {
    fn note(&self, text: impl Into<String>) {
        self.log.borrow_mut().push(text.into());
    }
}

impl Host for Platform {
    fn print(&self, text: &str, _: bool) {
        self.note(text);
    }

    fn initialized(&self, machine: &Machine, class: ClassId) -> Result<()> {
        match &**machine.program().name(class) {
            "Registry" => machine.call_static("Registry", "add", &["host".into()]).map(drop),
            _ => Ok(()),
        }
    }

    fn intercepts(&self, machine: &Machine, _: ClassId, method: MethodId) -> bool {
        machine.program().annotation(Annotated::Method(method), "tx.Transactional").is_some()
    }

    fn intercept(&self, machine: &Machine, invocation: &Invocation) -> Result<Value> {
        self.note(if invocation.is_super { "join" } else { "begin" });
        let result = machine.proceed(invocation.method, invocation.this, invocation.arguments);
        self.note(if result.is_ok() { "commit" } else { "rollback" });
        result
    }

    fn missing_method(
        &self,
        _: &Machine,
        class: &str,
        name: &str,
        _: &Value,
        arguments: &[Value],
    ) -> Option<Result<Value>> {
        (class == "mail.Mailer").then(|| Ok(format!("{name} {}", arguments.len()).into()))
    }

    fn field(&self, _: &Machine, object: &Value, name: &str) -> Result<Value> {
        Ok(object.data::<Row>().expect("a row").borrow().get(name).cloned().unwrap_or_default())
    }

    fn set_field(&self, machine: &Machine, object: &Value, name: &str, value: Value) -> Result<()> {
        let place = machine.place().expect("a place");
        self.note(format!("{name} at {}:{}", place.path.display(), place.line));
        object.data::<Row>().expect("a row").borrow_mut().insert(name.to_owned(), value);
        Ok(())
    }

    fn is_tracing(&self) -> bool {
        self.is_tracing
    }

    fn entered(&self, machine: &Machine, method: MethodId, _: &Value, _: &[Value]) {
        self.note(format!("> {}", machine.program().method(method).name));
    }

    fn left(&self, machine: &Machine, method: MethodId, result: &Result<Value>) {
        self.note(format!("< {} {}", machine.program().method(method).name, result.is_ok()));
    }
}

fn start(program: Arc<Program>) -> (Machine, Rc<Platform>) {
    let platform = Rc::new(Platform::default());
    (Machine::new(program, platform.clone()), platform)
}

struct Entities;

impl Classes for Entities {
    fn has(&self, name: &str) -> bool {
        name == "db.Line"
    }

    fn define(&self, name: &str, natives: &Natives) -> Definition {
        let native = Builder::new(natives, name)
            .extends("Priced")
            .method("new()", |_| Ok(Value::native("db.Line", Row::default())))
            .method("int getTotal()", |_| Ok(-1))
            .closure("void setQuantity(int)", |call| {
                let machine = Machine::of(call.runtime)?;
                machine
                    .host::<Platform>()?
                    .set_field(machine, call.this, "quantity", call.owned(0))
                    .map(|()| Value::Null)
            });
        let part = |first_line, body: &str| Source {
            first_line,
            ..source("Line.xml", &format!("package db; class Line {{ {body} }}"))
        };
        Definition {
            native: Some(Arc::new(native.build())),
            fields: vec![("quantity".into(), Type::Primitive(Primitive::Int))],
            sources: vec![
                part(10, "static final int PRICE = 5; int getTotal() { return 0; }"),
                part(40, "int seen; int getTotal() {\n seen = 1; return quantity * PRICE / 2; }"),
            ],
        }
    }
}

#[test]
fn generated_source_joins_a_class_made_from_data() {
    let program = Program::new(Vec::new(), &[], Some(Arc::new(Entities)));
    let text = "import db.Line; interface Priced { int getTotal(); default int twice() { return 2 * getTotal(); } }
        class Main { static int run() { var line = new Line(); line.setQuantity(3); return line.twice() + Line.PRICE; } }";
    program.add(&source("Main.java", text)).expect("Java");
    let (machine, platform) = start(Arc::new(program));
    assert_eq!(machine.call_static("Main", "run", &[]), Ok(Value::Int(19)));
    assert_eq!(*platform.log.borrow(), ["quantity at Main.java:2", "seen at Line.xml:41"]);
}

#[test]
fn an_interceptor_sees_calls_on_this_and_on_super() {
    let (machine, platform) = start(program(
        "import tx.Transactional; class Base { @Transactional void save(int n) { n = 1 / n; } }
        class Service extends Base { @Transactional void save(int n) { super.save(n); } void run() { save(1); save(0); } }",
    ));
    let service = machine.construct("Service", &[]).expect("a service");
    assert_eq!(machine.call(&service, "run", &[]).expect_err("a failure").message, "/ by zero");
    assert_eq!(*platform.log.borrow(), ["begin", "join", "commit", "commit", "begin", "join", "rollback", "rollback"]);
}

#[test]
fn deferred_instances_are_built_at_first_use_and_may_be_cyclic() {
    let (machine, platform) = start(program(
        "class Node { final Node other; String name; Node(Node other) { this.other = other; System.out.print(\"built\"); }
            boolean isPair(Object self) { return other != null && self instanceof Node; } String far() { return other.other.name + other.name; } }",
    ));
    let class = machine.program().class_named("Node");
    let nodes: Rc<RefCell<Vec<Value>>> = Rc::default();
    for (index, name) in ["a", "b"].into_iter().enumerate() {
        let all = nodes.clone();
        let node = machine.defer(class, move |machine, this| {
            machine.initialize(this, machine.program().constructors(class)[0], &[all.borrow()[1 - index].clone()])?;
            machine.set(machine.program().field_named(class, "name").expect("a field"), this, name.into())
        });
        nodes.borrow_mut().push(node);
    }
    let [first, second] = [0, 1].map(|index| nodes.borrow()[index].clone());
    assert_eq!(machine.call(&first, "isPair", &[second]), Ok(Value::Bool(true)));
    assert_eq!(*platform.log.borrow(), ["built"]);
    assert_eq!(machine.call(&first, "far", &[]), Ok("ab".into()));
    assert_eq!(*platform.log.borrow(), ["built", "built"]);
    assert!(
        machine.was_deferred(&first)
            && !machine.was_deferred(&machine.construct("Node", &[Value::Null]).expect("a node"))
    );
}

#[test]
fn a_call_by_name_chooses_by_values_and_widens_numbers() {
    let (machine, _) = start(program(
        "class Calc { static String of(String s) { return \"text\"; } static String of(Long id) { return \"id \" + (id << 40); }
            static String of(boolean b, Object... rest) { return \"rest \" + rest.length; }
            static java.util.function.IntUnaryOperator half() { return n -> n / 2; } }",
    ));
    let of = |arguments: &[Value]| machine.call_static("Calc", "of", arguments).expect("an overload");
    assert_eq!(
        [of(&["a".into()]), of(&[1.into()]), of(&[true.into(), 1.into()])],
        ["text", "id 1099511627776", "rest 1"].map(Value::from)
    );
    let half = machine.call_static("Calc", "half", &[]).expect("a lambda");
    assert_eq!(machine.apply(&half, "applyAsInt", &[7.into()]), Ok(Value::Int(3)));
    assert!(machine.try_call(&half, "absent", &[]).is_none());
}

#[test]
fn the_host_answers_for_a_missing_class_and_values_decide_the_rest() {
    let (machine, _) = start(program(
        "import mail.Mailer; class Main { static String of(Object o) { return \"object\"; } static String of(String s) { return s; }
            static String run() { return of(Mailer.send(1, 2)) + (Mailer.send().length() / 4); } }",
    ));
    assert_eq!(machine.call_static("Main", "run", &[]), Ok("send 21".into()));
}

#[test]
fn a_trace_nests_the_methods_that_have_source() {
    let platform = Rc::new(Platform { is_tracing: true, ..Platform::default() });
    let text = "class A { static void a() { b(); try { c(); } catch (Error e) {} } static void b() { \"\".length(); } static void c() { throw new Error(); } }";
    Machine::new(program(text), platform.clone()).call_static("A", "a", &[]).expect("a run");
    assert_eq!(*platform.log.borrow(), ["> a", "> b", "< b true", "> c", "< c false", "< a true"]);
}

#[test]
fn annotations_and_generic_types_can_be_read() {
    let program = program(
        "import tx.*; import ev.Observes; import ev.Event; class A { static final int BASE = 10; Event<java.util.List<String>> event;
            @Transactional(rollbackOn = {Exception.class}, mode = Mode.NEW) void on(@Observes(BASE * 2) String s) {} }",
    );
    let class = program.class_named("A");
    let method = program.methods(class)[0];
    let observes = program.annotation(Annotated::Parameter(method, 0), "ev.Observes").expect("an annotation");
    assert_eq!(observes.items("value"), [AnnotationValue::Constant(Literal::Int(20))]);
    let transactional = &program.annotations(Annotated::Method(method))[0];
    assert_eq!(transactional.items("rollbackOn"), [AnnotationValue::Class(program.type_named("java.lang.Exception"))]);
    assert!(matches!(transactional.value("mode"), Some(AnnotationValue::Field(_, name)) if &**name == "NEW"));
    let event = program.field_type(program.field_named(class, "event").expect("a field"));
    assert_eq!([event, &event.arguments()[0]].map(|of| program.type_name(of)), ["ev.Event", "java.util.List"]);
}

#[test]
fn the_signatures_of_reflection_name_known_classes() {
    let program = program("");
    let classes = program.natives().names().filter_map(|name| program.natives().class(name));
    let faults: Vec<_> =
        classes.flat_map(|class| class.faults.iter().map(|fault| format!("{}: {fault}", class.name))).collect();
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn the_host_adds_to_a_class_once_it_is_initialised() {
    let (machine, _) = start(program(
        "class Registry { static String all = \"own\"; static String add(String name) { return all += \" \" + name; } }",
    ));
    assert_eq!(machine.call_static("Registry", "add", &["caller".into()]), Ok("own host caller".into()));
}
