//! The `hidden` and `readonly` that a chain's action-attrs set, in order and with the `if`s on the way.

use greenroom_application::{ActionKind, Application, AttributeLine, Chain, Expression, Step};

use super::condition::Condition;

/// Groups that call each other many times over are not followed past this many steps, or this deep.
const MAX_STEPS: usize = 2000;
const MAX_DEPTH: usize = 32;

pub(super) struct Line<'a> {
    pub action: &'a str,
    pub line: &'a AttributeLine,
    /// The `if` of each group item on the way, then its own.
    pub conditions: Vec<&'a Expression>,
    /// The fields that the chain's XML can set afterwards.
    pub later_writes: Vec<&'a str>,
}

/// What one line does to a widget, as conditions on the record that the guard saw.
pub(super) struct Setting<'a> {
    pub action: &'a str,
    pub line: &'a AttributeLine,
    pub applies: Condition,
    /// Whether the value that it gives leaves the widget usable.
    pub frees: Condition,
    /// False where the line may not run at all, as in an onChange.
    pub is_certain: bool,
}

impl Setting<'_> {
    /// When the widget is usable after this line, given when it was `before`.
    pub fn after(&self, before: Condition) -> Condition {
        let (applies, skipped) = (self.applies.clone(), self.applies.clone().negated());
        let after = match &self.frees {
            Condition::Always(false) => Condition::all([skipped, before.clone()]),
            frees => {
                Condition::all([Condition::any([skipped, frees.clone()]), Condition::any([applies, before.clone()])])
            }
        };
        if self.is_certain || (after.doubt().is_none() && after.to_string() == before.to_string()) {
            return after;
        }
        let (action, attribute) = (self.action, &self.line.name);
        let doubt = format!("`{action}` can set `{attribute}` on the way, which only a rehearsal shows");
        // Whether or not the line runs, the widget is usable if it was and the line would leave it so.
        let either_way = Condition::all([before, Condition::any([self.applies.clone().negated(), self.frees.clone()])]);
        Condition::any([Condition::Unknown(doubt), either_way])
    }
}

/// The lines that `is_wanted` picks, as far as groups lead to them. `None` for a chain too long to follow.
pub(super) fn lines<'a>(
    application: &'a Application,
    chain: &'a Chain,
    is_wanted: &dyn Fn(&AttributeLine) -> bool,
) -> Option<Vec<Line<'a>>> {
    let mut walk = Walk { application, is_wanted, conditions: Vec::new(), lines: Vec::new(), steps: 0 };
    chain.steps.iter().try_for_each(|step| walk.step(step, 0))?;
    Some(walk.lines)
}

struct Walk<'a, 'f> {
    application: &'a Application,
    is_wanted: &'f dyn Fn(&AttributeLine) -> bool,
    conditions: Vec<&'a Expression>,
    lines: Vec<Line<'a>>,
    steps: usize,
}

impl<'a> Walk<'a, '_> {
    fn step(&mut self, step: &'a Step, depth: usize) -> Option<()> {
        self.steps += 1;
        if self.steps > MAX_STEPS || depth > MAX_DEPTH {
            return None;
        }
        let Some(action) = self.application.action(&step.name) else { return Some(()) };
        match &action.kind {
            ActionKind::Group(items) => {
                for item in items {
                    let outer = self.conditions.len();
                    self.conditions.extend(&item.condition);
                    self.step(&item.step, depth + 1)?;
                    self.conditions.truncate(outer);
                }
            }
            ActionKind::Record(record) => record.fields.iter().for_each(|field| self.write(&field.names)),
            ActionKind::Attrs(lines) => {
                for line in lines {
                    if line.name.starts_with("value") {
                        self.write(&line.targets);
                    } else if (self.is_wanted)(line) {
                        let conditions = self.conditions.iter().copied().chain(&line.condition).collect();
                        self.lines.push(Line { action: &action.name, line, conditions, later_writes: Vec::new() });
                    }
                }
            }
            _ => {}
        }
        Some(())
    }

    fn write(&mut self, fields: &'a [String]) {
        for line in &mut self.lines {
            line.later_writes.extend(fields.iter().map(String::as_str));
        }
    }
}
