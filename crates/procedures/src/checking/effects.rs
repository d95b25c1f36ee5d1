//! What a chain can do to its form, with every `if` taken as true.

use greenroom_application::{ActionKind, Application, Chain, Code, PointKind};

#[derive(Default)]
pub(crate) struct Effects<'a> {
    /// Each name that can get a value, with the action that gives it.
    pub writes: Vec<(&'a str, &'a str)>,
    pub attributes: Vec<SetAttribute<'a>>,
    /// The first Java step or script, which can do anything.
    pub code: Option<String>,
    pub saves: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct SetAttribute<'a> {
    pub action: &'a str,
    pub target: &'a str,
    pub name: &'a str,
    /// Whether it is only ever set to false.
    pub is_false: bool,
}

impl<'a> Effects<'a> {
    pub fn of(application: &'a Application, chain: &'a Chain) -> Self {
        let (reach, mut effects) = (application.reach([chain]), Self::default());
        for action in &reach.actions {
            let name = action.name.as_str();
            match &action.kind {
                ActionKind::Record(record) => {
                    let fields = record.fields.iter().flat_map(|field| &field.names);
                    effects.writes.extend(fields.map(|field| (field.as_str(), name)));
                    if record.save_if.is_some() {
                        effects.code.get_or_insert_with(|| name.to_owned());
                    }
                }
                ActionKind::Attrs(lines) => {
                    for (line, target) in lines.iter().flat_map(|line| line.targets.iter().map(move |to| (line, to))) {
                        if line.name.starts_with("value") {
                            effects.writes.push((target.as_str(), name));
                        } else {
                            let is_false = line.value.text.trim_start_matches("eval:").trim() == "false";
                            effects.attributes.push(SetAttribute { action: name, target, name: &line.name, is_false });
                        }
                    }
                }
                _ => {}
            }
        }
        for point in &reach.points {
            match point.kind {
                PointKind::Java | PointKind::Script | PointKind::External => {
                    effects.code.get_or_insert_with(|| point.action.to_owned());
                }
                PointKind::Keyword => effects.saves |= point.action == "save",
                _ => {}
            }
        }
        let has_effects = |code: &&&Code| code.script().is_ok_and(|script| script.has_effects());
        effects.code = effects.code.or_else(|| reach.code.iter().find(has_effects).map(|code| code.text.clone()));
        effects
    }

    pub fn writes_to(&self, field: &str) -> bool {
        self.writes.iter().any(|(name, _)| name.trim_start_matches('$') == field.trim_start_matches('$'))
    }
}
