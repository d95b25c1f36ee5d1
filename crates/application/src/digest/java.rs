//! What a form's Java steps can ask or refuse, written under each.

use std::collections::BTreeSet;

use super::outline::{ChainDigest, ChainPoint, OutlineKind, OutlineNode};
use super::{FormDigest, ModulePlace};
use crate::{JavaPoint, PointKind};

impl FormDigest {
    /// Each as `pkg.Class:method`, with those of its lines.
    pub fn java_steps(&self) -> BTreeSet<&str> {
        let buttons = self.buttons.iter().filter_map(|button| button.on_click.as_ref());
        let fields = self.fields.iter().filter_map(|field| field.on_change.as_ref());
        let points = buttons.chain(&self.hooks).chain(fields).flat_map(|chain| &chain.points);
        let own = points.filter(|point| point.kind == PointKind::Java).map(|point| point.message.as_str());
        own.chain(self.lines.iter().flat_map(|lines| lines.form.java_steps())).collect()
    }
}

/// Adds them to digests. Those past the maximum are only counted.
pub struct JavaOutliner<'a> {
    /// Given an action's name and its `pkg.Class:method`.
    pub points: &'a dyn Fn(&str, &str) -> Vec<JavaPoint>,
    pub per_step: usize,
    /// How many more may be written out in all.
    pub left: usize,
}

impl JavaOutliner<'_> {
    /// Buttons come first, since they matter most if not all can be written out.
    pub fn form(&mut self, form: &mut FormDigest) {
        let buttons = form.buttons.iter_mut().filter_map(|button| button.on_click.as_mut());
        let fields = form.fields.iter_mut().filter_map(|field| field.on_change.as_mut());
        for ChainDigest { steps, points, .. } in buttons.chain(&mut form.hooks).chain(fields) {
            steps.iter_mut().for_each(|step| self.node(step, points));
        }
        form.lines.iter_mut().for_each(|lines| self.form(&mut lines.form));
    }

    fn node(&mut self, node: &mut OutlineNode, of_chain: &mut Vec<ChainPoint>) {
        node.children.iter_mut().for_each(|child| self.node(child, of_chain));
        let Some(step) = node.stand_in.as_ref().filter(|_| node.kind == OutlineKind::Java) else { return };
        let mut points = (self.points)(&node.name, step);
        points.sort_by_key(|point| point.kind != PointKind::Alert);
        let rest = points.split_off(points.len().min(self.per_step).min(self.left));
        self.left -= points.len();
        node.children.extend(points.iter().map(outline));
        if !rest.is_empty() {
            let name = format!("{} more that it can ask or refuse", rest.len());
            node.children
                .push(OutlineNode::new(OutlineKind::Cut, &name, node.source.clone()).detail("not written out"));
        }
        of_chain.extend(points.iter().map(|point| ChainPoint {
            kind: point.kind,
            action: node.name.clone(),
            message: point.words(),
            conditions: Vec::new(),
        }));
    }
}

fn outline(point: &JavaPoint) -> OutlineNode {
    let kind = if point.kind == PointKind::Alert { OutlineKind::Alert } else { OutlineKind::Error };
    let source = ModulePlace { module: point.module.clone(), location: point.location.clone() };
    let how = match (&point.exception, &point.field) {
        (Some(exception), _) => format!("{exception} "),
        (_, Some(field)) => format!("on {field}, "),
        _ => String::new(),
    };
    let file = point.location.file.rsplit('/').next().unwrap_or_default();
    OutlineNode::new(kind, &point.words(), source).detail(format!("{how}at {file}:{}", point.location.line))
}
