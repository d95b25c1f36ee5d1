//! Building an object: its constructor, then its injected fields and methods.

use std::sync::Arc;

use greenroom_java::syntax::modifier;
use greenroom_java::{Annotated, ClassId, FieldId, Machine, MethodId, Program};
use greenroom_values::{Error, Result, Runtime, Value};

use super::keys::{Wanted, annotation};
use super::provide;
use crate::host::Service;
use crate::platform::host::JavaHost;

pub(super) struct Plan {
    constructor: Option<(MethodId, Vec<Wanted>)>,
    /// Those of its superclasses first.
    members: Vec<Member>,
}

enum Member {
    Field(FieldId, Wanted),
    Method(MethodId, Vec<Wanted>),
}

pub(super) fn build(machine: &Machine, class: ClassId) -> Result<Value> {
    let program = machine.program();
    let name = program.name(class);
    if program.is_missing(class) {
        return Ok(Service::named(name));
    }
    if !machine.host::<JavaHost>()?.code.checkout.has(name) && program.is_native(class) {
        let can_be_made = program.constructors(class).iter().any(|constructor| program.method(*constructor).arity == 0);
        return if can_be_made { machine.construct(name, &[]) } else { Ok(Service::named(name)) };
    }
    let object = machine.defer(class, move |machine, this| {
        let plan = plan(machine, class)?;
        let (constructor, wanted) = plan.constructor.as_ref().ok_or_else(|| unbuildable(machine.program(), class))?;
        machine.initialize(this, *constructor, &provide_all(machine, wanted)?)?;
        inject(machine, &plan, this)
    });
    // Waiting for its first use, which may never come, would lose what it stores.
    if machine.host::<JavaHost>()?.code.checkout.stores_when_built(name) {
        machine.force(&object)?;
    }
    Ok(object)
}

fn unbuildable(program: &Program, class: ClassId) -> Error {
    let name = program.name(class);
    Error::unsupported(match program.fault(class) {
        Some(fault) => fault.to_owned(),
        None if is_abstract(program, class) => format!("No module binds {name} to an implementation"),
        None => format!("{name} has no constructor with `@Inject`, and none without parameters"),
    })
}

fn is_abstract(program: &Program, class: ClassId) -> bool {
    program.is_interface(class) || program.modifiers(class) & modifier::ABSTRACT != 0
}

pub(super) fn inject_members(machine: &Machine, this: &Value) -> Result<()> {
    inject(machine, &*plan(machine, machine.class_of(this))?, this)
}

fn inject(machine: &Machine, plan: &Plan, this: &Value) -> Result<()> {
    plan.members.iter().try_for_each(|member| match member {
        Member::Field(field, wanted) => machine.set(*field, this, provide(machine, wanted)?),
        Member::Method(method, wanted) => machine.invoke(*method, this, &provide_all(machine, wanted)?).map(drop),
    })
}

pub(super) fn arguments(machine: &Machine, method: MethodId) -> Result<Vec<Value>> {
    provide_all(machine, &parameters(machine.program(), method))
}

fn provide_all(machine: &Machine, wanted: &[Wanted]) -> Result<Vec<Value>> {
    wanted.iter().map(|wanted| provide(machine, wanted)).collect()
}

fn parameters(program: &Program, method: MethodId) -> Vec<Wanted> {
    let types = program.signature(method).parameters.iter().enumerate();
    types.map(|(index, of)| Wanted::at(program, Annotated::Parameter(method, index), of)).collect()
}

fn plan(machine: &Machine, class: ClassId) -> Result<Arc<Plan>> {
    let (program, plans) = (machine.program(), &machine.host::<JavaHost>()?.code.wiring.plans);
    if let Some(known) = plans.read().get(&class) {
        return Ok(known.clone());
    }
    let is_injected = |on| annotation(program, on, "Inject").is_some();
    let constructors = program.constructors(class);
    // Lombok may have put the annotation on the only one.
    let constructor = (constructors.iter().find(|it| is_injected(Annotated::Method(**it))))
        .or_else(|| constructors.iter().find(|it| program.method(**it).arity == 0))
        .or_else(|| constructors.first().filter(|_| constructors.len() == 1))
        .filter(|_| !is_abstract(program, class) && program.fault(class).is_none());
    let mut members = Vec::new();
    for owner in
        program.ancestors(class).iter().rev().filter(|it| !program.is_interface(**it) && !program.is_native(**it))
    {
        let fields = program.fields(*owner).iter().filter(|it| !program.field(**it).is_static());
        for field in fields.filter(|it| is_injected(Annotated::Field(**it))) {
            members
                .push(Member::Field(*field, Wanted::at(program, Annotated::Field(*field), program.field_type(*field))));
        }
        for method in program.methods(*owner).iter().filter(|it| is_injected(Annotated::Method(**it))) {
            if !program.method(*method).is_static() && program.implementation(class, *method) == *method {
                members.push(Member::Method(*method, parameters(program, *method)));
            }
        }
    }
    let plan = Arc::new(Plan { constructor: constructor.map(|it| (*it, parameters(program, *it))), members });
    plans.write().insert(class, plan.clone());
    Ok(plan)
}
