//! What a Java step can ask or refuse, found by following its calls through the bindings, without running it.

use std::collections::VecDeque;

use greenroom_application::{JavaPoint, PointKind};
use greenroom_java::{ClassId, Machine, MethodId, Program, Receiver, Site, SiteKind};
use rustc_hash::FxHashSet;

use super::keys::Key;
use super::modules::Target;
use super::{annotated, configuration, observers};
use crate::platform::host::JavaHost;
use crate::{Request, Section, StandInKey, StandInState};

const RESPONSE: &str = "com.axelor.rpc.ActionResponse";
const BASE_RESPONSE: &str = "com.axelor.rpc.Response";
const EVENT: &str = "com.axelor.event.Event";

/// A method, and the class of the object that it runs on.
type Callee = (MethodId, ClassId);

impl Request<'_> {
    /// For `pkg.Class:method`, nearest first, with every `if` taken as true. It is empty where a stand-in takes the
    /// step's place, and where the application's modules fail, since no Java runs then.
    pub fn java_points(&self, action: &str, step: &str) -> Vec<JavaPoint> {
        let stand_ins = self.setting.stand_ins;
        let is_replaced = stand_ins.span(&StandInKey { section: Section::Actions, key: action.to_owned() }).is_some();
        let key = StandInKey { section: Section::Java, key: step.to_owned() };
        let runs = !is_replaced && stand_ins.state_in(self.application(), &key) == StandInState::Source;
        let Some((class, name)) = step.split_once(':').filter(|_| runs) else { return Vec::new() };
        let follow = |machine: &Machine| {
            configuration(machine)?;
            let (program, (seen, pending, points)) = (&**machine.program(), Default::default());
            let mut walk = Walk { request: self, machine, host: machine.host()?, program, seen, pending, points };
            let class = program.class_named(class);
            program.methods_named(class, name).iter().for_each(|method| walk.enter_bound(*method, class));
            while let Some(callee) = walk.pending.pop_front() {
                program.sites(callee.0).iter().for_each(|site| walk.visit(callee, site));
            }
            Ok(walk.points)
        };
        self.java(follow).unwrap_or_default()
    }
}

struct Walk<'a, 'r> {
    request: &'a Request<'r>,
    machine: &'a Machine,
    host: &'a JavaHost,
    program: &'a Program,
    seen: FxHashSet<Callee>,
    pending: VecDeque<Callee>,
    points: Vec<JavaPoint>,
}

impl Walk<'_, '_> {
    /// A `catch` reports what was thrown, and that is listed where it is thrown. So its calls are not followed, and
    /// only a refusal in words of its own counts.
    fn visit(&mut self, (caller, this): Callee, site: &Site) {
        let program = self.program;
        let (method, on, texts) = match &site.kind {
            SiteKind::Throw { message: None, .. } if site.is_in_catch => return,
            SiteKind::Throw { class, message } => {
                return self.add(caller, site, PointKind::Error, message.clone(), Some(*class), None);
            }
            SiteKind::Call { method, on, texts } => (*method, on, texts),
        };
        let called = program.method(method);
        let text = |index: usize| texts.get(index).cloned().flatten();
        match (&**program.name(called.owner), &*called.name, on) {
            (RESPONSE, "setAlert", _) => self.add(caller, site, PointKind::Alert, text(0), None, None),
            (RESPONSE, "setError", _) if !site.is_in_catch || text(0).is_some() => {
                self.add(caller, site, PointKind::Error, text(0), None, None)
            }
            (BASE_RESPONSE, "addError", _) => self.add(caller, site, PointKind::FieldError, text(1), None, text(0)),
            (BASE_RESPONSE, "setErrors", _) => self.add(caller, site, PointKind::FieldError, None, None, None),
            _ if site.is_in_catch => {}
            (EVENT, "fire", Receiver::Other(event)) => {
                let found = event.arguments().first().and_then(|of| observers(self.machine, of, &[]).ok());
                found.into_iter().flatten().for_each(|observer| self.enter(observer.method, observer.class));
            }
            (.., Receiver::None) => self.enter(method, called.owner),
            (.., Receiver::Super) => self.enter(method, this),
            (.., Receiver::New(class)) => self.enter(method, *class),
            (.., Receiver::This) => self.enter(program.implementation(this, method), this),
            (.., Receiver::Other(of)) => self.enter_bound(method, of.class().unwrap_or(called.owner)),
        }
    }

    fn enter_bound(&mut self, method: MethodId, declared: ClassId) {
        let mut class = configuration(self.machine).map_or(declared, |it| it.end_of(&Key::of(declared)));
        if self.program.is_interface(class)
            && self.is_own(class)
            && let Ok(Target::Linked(default)) = annotated(self.machine, class).map(|binding| binding.target)
        {
            class = default.class;
        }
        self.enter(self.program.implementation(class, method), class);
    }

    fn enter(&mut self, method: MethodId, this: ClassId) {
        let called = self.program.method(method);
        if called.declaration().is_some()
            && self.seen.insert((method, this))
            && self.is_own(called.owner)
            && !self.host.is_replaced(self.machine, this, method)
        {
            self.pending.push_back((method, this));
        }
    }

    fn is_own(&self, class: ClassId) -> bool {
        self.host.is_own(self.program, class)
    }

    fn add(
        &mut self,
        method: MethodId,
        site: &Site,
        kind: PointKind,
        message: Option<String>,
        exception: Option<ClassId>,
        field: Option<String>,
    ) {
        let (program, method) = (self.program, self.program.method(method));
        let Some(path) = method.path() else { return };
        let location = self.request.line_in(path, site.line);
        if self.points.iter().any(|known| known.location == location && known.message == message) {
            return;
        }
        let modules = self.request.application().modules();
        let module = modules.iter().find(|module| module.java.as_ref().is_some_and(|java| path.starts_with(java)));
        self.points.push(JavaPoint {
            kind,
            message,
            field,
            exception: exception.map(|class| program.simple_name(class).to_owned()),
            method: format!("{}.{}", program.simple_name(method.owner), method.name),
            module: module.map(|module| module.name.clone()).unwrap_or_default(),
            location,
        });
    }
}
