use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use greenroom_java::{Host, Machine, Program, Source};
use greenroom_values::{Result, Runtime, Value};
use jiff::ZonedDateTime;

pub fn source(path: &str, text: &str) -> Source {
    Source { path: path.into(), first_line: 1, text: text.to_owned() }
}

#[derive(Default)]
pub struct Console(pub RefCell<String>);

impl Host for Console {
    fn now(&self) -> Result<ZonedDateTime> {
        Ok("2026-03-02T09:30:00+00:00[UTC]".parse().expect("a time"))
    }

    fn print(&self, text: &str, is_error: bool) {
        if !is_error {
            self.0.borrow_mut().push_str(text);
        }
    }
}

/// What the `main` of a class prints, and how it ends.
pub fn run_main(program: &Arc<Program>, class: &str) -> (String, Result<Value>) {
    let console = Rc::new(Console::default());
    let machine = Machine::new(program.clone(), console.clone());
    let result = machine.call_static(class, "main", &[Value::array("java.lang.String", [])]);
    (console.0.take(), result)
}

pub fn program(text: &str) -> Arc<Program> {
    let program = Program::new(Vec::new(), &[], None);
    program.add(&source("Main.java", text)).expect("Java");
    Arc::new(program)
}

/// Runs `body` as the `main` of a class `Main`, beside the classes in `rest`.
pub fn run(body: &str, rest: &str) -> (String, Result<Value>) {
    run_main(&program(&format!("{rest}\nclass Main {{ static void main(String[] args) {{ {body} }} }}")), "Main")
}

pub fn printed(body: &str, rest: &str) -> String {
    let (printed, result) = run(body, rest);
    result.expect("the program ends well");
    printed
}
