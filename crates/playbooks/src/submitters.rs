//! Who may submit, and who may approve.

use std::fmt;

use greenroom_access::{User, Users};
use greenroom_script::{Decimal, Rounding};

use crate::People;
use crate::definition::{Condition, Facts, Rule, Who};

#[derive(Clone, Debug, PartialEq)]
pub enum Submitter {
    Agent,
    /// A person in the room who has not said who they are.
    Anonymous,
    User(String),
}

/// The rules that apply to one room.
pub(crate) struct Authority<'a> {
    pub(crate) users: &'a Users,
    pub(crate) people: &'a People,
    /// The guard's own first, then the room's layers, each with its name.
    pub(crate) layers: Vec<(&'a str, &'a [Rule])>,
}

/// What one layer says of a submitter whom it does not refuse.
enum Verdict {
    /// By this rule, from 1, or for lack of rules.
    Names(Option<usize>),
    /// Only the agent's rules apply, and they do not restrict a person.
    Defers,
}

impl Authority<'_> {
    /// The guard's rule under which `submitter` may submit, or why they may not. The strictest layer wins.
    pub(crate) fn admits(&self, submitter: &Submitter, facts: &Facts) -> Result<Option<usize>, String> {
        let user = match submitter {
            Submitter::User(login) => {
                Some(&**self.users.get(login).ok_or_else(|| format!("`{login}` is no longer a user"))?)
            }
            Submitter::Agent | Submitter::Anonymous => None,
        };
        if user.is_some_and(|user| user.admin) {
            return Err("an administrator never submits or approves a business action".into());
        }
        let verdicts = self.layers.iter().map(|(name, rules)| self.judge(name, rules, submitter, user, facts));
        let verdicts = verdicts.collect::<Result<Vec<_>, _>>()?;
        if verdicts.iter().all(|verdict| matches!(verdict, Verdict::Defers)) {
            return Err("only the agent's rule applies here, and no rule names a person".into());
        }
        Ok(if let Some(Verdict::Names(rule)) = verdicts.first() { *rule } else { None })
    }

    fn judge(
        &self,
        layer: &str,
        rules: &[Rule],
        submitter: &Submitter,
        user: Option<&User>,
        facts: &Facts,
    ) -> Result<Verdict, String> {
        let is_agent = *submitter == Submitter::Agent;
        if rules.is_empty() {
            return if is_agent {
                Err(format!("{layer} has no `submitted_by`, so only a person submits"))
            } else {
                Ok(Verdict::Names(None))
            };
        }
        let mut passed_over = false;
        for (number, rule) in (1..).zip(rules) {
            if !rule.when.as_ref().map_or(Ok(true), |when| when.holds(facts))? {
                continue;
            }
            let who = &rule.who.value;
            if *who == Who::Agent && !is_agent {
                passed_over = true;
            } else if *who == Who::Agent || user.is_some_and(|user| self.is(who, user)) {
                return Ok(Verdict::Names(Some(number)));
            } else {
                let unproved =
                    *who == Who::Owner && user.is_some_and(|user| self.people.owner.as_ref() == Some(&user.login));
                let remark = if unproved { ", and no provider has proved this owner's identity" } else { "" };
                return Err(format!("rule {number} of {layer} leaves this submit to {who}{remark}"));
            }
        }
        if passed_over { Ok(Verdict::Defers) } else { Err(format!("no rule of {layer} applies to this submit")) }
    }

    fn is(&self, who: &Who, user: &User) -> bool {
        let People { owner, principal, .. } = self.people;
        let is_user = |login: &Option<String>| login.as_ref() == Some(&user.login);
        match who {
            Who::Owner => user.verified && is_user(owner),
            Who::Principal => is_user(principal),
            Who::Approver => {
                let served = owner.as_ref().or(principal.as_ref()).and_then(|login| self.users.get(login));
                served.is_some_and(|served| is_user(&served.approver))
            }
            Who::Role(role) => user.has_role(role),
            Who::Agent => false,
        }
    }

    /// The logins of those who can approve as `who`.
    pub(crate) fn approvers(&self, who: &Who) -> Vec<String> {
        self.users.iter().filter(|user| !user.admin && self.is(who, user)).map(|user| user.login.clone()).collect()
    }

    pub(crate) fn conditions(&self) -> Vec<&Condition> {
        self.layers.iter().flat_map(|(_, rules)| *rules).filter_map(|rule| rule.when.as_ref()).collect()
    }
}

impl From<&str> for Submitter {
    fn from(name: &str) -> Self {
        match name {
            "agent" => Self::Agent,
            "anonymous" => Self::Anonymous,
            login => Self::User(login.to_owned()),
        }
    }
}

impl fmt::Display for Submitter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Agent => "agent",
            Self::Anonymous => "anonymous",
            Self::User(login) => login,
        })
    }
}

/// A range of totals between the numbers that some conditions name, or one of those numbers.
pub(crate) struct Band {
    /// Each end, and whether it belongs to the band.
    pub(crate) from: Option<(Decimal, bool)>,
    pub(crate) to: Option<(Decimal, bool)>,
    pub(crate) example: Decimal,
}

impl Band {
    /// In order, from a total of zero.
    pub(crate) fn all(conditions: &[&Condition]) -> Vec<Self> {
        let zero = Decimal::from(0);
        let mut limits: Vec<Decimal> =
            conditions.iter().flat_map(|condition| condition.numbers()).filter(|limit| limit.signum() > 0).collect();
        limits.push(zero);
        limits.sort_by(|a, b| (a - b).signum().cmp(&0));
        limits.dedup_by(|a, b| (&*a - &*b).is_zero());
        let mut bands = Vec::new();
        for (index, limit) in limits.iter().enumerate() {
            let next = limits.get(index + 1);
            let middle = next.and_then(|next| {
                (limit + next).divide(&2.into(), limit.scale().max(next.scale()) + 1, Rounding::HalfUp)
            });
            let from = (index > 0).then(|| (limit.clone(), true));
            bands.push(Self { from, to: Some((limit.clone(), true)), example: limit.clone() });
            let example = middle.unwrap_or_else(|| limit + &1.into());
            bands.push(Self {
                from: Some((limit.clone(), false)),
                to: next.map(|next| (next.clone(), false)),
                example,
            });
        }
        bands
    }
}

impl fmt::Display for Band {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let from =
            self.from.as_ref().map(|(limit, within)| format!("{} {limit}", if *within { "from" } else { "above" }));
        let to = self.to.as_ref().map(|(limit, within)| format!("{} {limit}", if *within { "up to" } else { "below" }));
        match (&self.from, &self.to) {
            (None, None) => f.write_str("any total"),
            (Some((from, _)), Some((to, _))) if (from - to).is_zero() => write!(f, "exactly {from}"),
            _ => f.write_str(&[from, to].into_iter().flatten().collect::<Vec<_>>().join(", ")),
        }
    }
}

/// The agent modes that some conditions name.
pub(crate) fn modes<'a>(conditions: &[&'a Condition]) -> Vec<&'a str> {
    let mut modes: Vec<&str> = conditions.iter().flat_map(|condition| condition.quoted()).collect();
    modes.sort_unstable();
    modes.dedup();
    modes
}
