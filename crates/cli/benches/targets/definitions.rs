//! How loading grows with what a workspace defines.

use std::fs;

use crate::scratch::Scratch;
use crate::timing::{compare, process_megabytes, process_time};
use crate::{Fallible, Table};

const LINEAR: f64 = 12.0;

pub fn skills(table: &mut Table) -> Fallible {
    checks(table, ["`check` on 3,000 skills", "300 skills"], &with_skills(3_000)?, &with_skills(300)?)
}

pub fn tools(table: &mut Table) -> Fallible {
    checks(table, ["`check` on calls of 1,000 OpenAPI tools", "100 tools"], &with_tools(1_000)?, &with_tools(100)?)
}

fn checks(table: &mut Table, [measure, baseline]: [&str; 2], large: &Scratch, small: &Scratch) -> Fallible {
    let (mut on_large, mut on_small) = (large.command(&["check"]), small.command(&["check"]));
    let times = compare(|_| process_time(&mut on_large), |_| process_time(&mut on_small))?;
    table.time(measure, times, baseline, LINEAR);
    let memory = [process_megabytes(&on_large)?, process_megabytes(&on_small)?];
    table.ratio("The same, peak memory", memory, "MB", baseline, LINEAR);
    Ok(())
}

/// Each has a reference, a procedure and a test.
fn with_skills(count: usize) -> Fallible<Scratch> {
    let scratch = Scratch::sample()?;
    for n in 0..count {
        let files = [
            ("SKILL.md", format!("---\nname: s{n}\ndescription: Skill {n}.\n---\nText.\n")),
            ("references/a.md", "Text.\n".to_owned()),
            ("procedures.yaml", format!("p{n}: {{ title: P, action: trade.customers, steps: [save: true] }}\n")),
            ("tests.yaml", format!("- {{ name: t, run: p{n}, id: 1, expect: {{ status: done }} }}\n")),
        ];
        files.into_iter().try_for_each(|(name, text)| scratch.write(format!("skills/s{n}/{name}"), text))?;
    }
    Ok(scratch)
}

/// Each is called once. Every schema leads to all the others, as in a large API.
fn with_tools(count: usize) -> Fallible<Scratch> {
    let scratch = Scratch::sample()?;
    let each = |line: &dyn Fn(usize) -> String| (0..count).map(line).collect::<String>();
    let to = |n: usize| format!("{{ $ref: '#/components/schemas/S{}' }}", n % count);
    let body = |n| format!("{{ content: {{ application/json: {{ schema: {} }} }} }}", to(n));
    let paths = each(&|n| format!("  /p{n}: {{ post: {{ operationId: op{n}, requestBody: {} }} }}\n", body(n)));
    let schemas = each(&|n| {
        let (left, right, up) = (to(2 * n + 1), to(2 * n + 2), to(n / 2));
        format!(
            "    S{n}: {{ type: object, properties: {{ a: {{ type: string }}, b: {left}, c: {right}, d: {up} }} }}\n"
        )
    });
    let calls = each(&|n| format!("      - {{ name: c{n}, tool: op{n}, args: {{ body.a: x }} }}\n"));
    let insert = |file: &str, before: &str, text: &str, end: &str| -> Fallible {
        let old = fs::read_to_string(scratch.path(file))?;
        crate::ensure(old.contains(before), || format!("the sample's {file} has changed"))?;
        scratch.write(file, old.replacen(before, &format!("{text}{before}"), 1) + end)
    };
    insert("fulfilment.openapi.yaml", "components:\n", &paths, &schemas)?;
    insert("skills/playbooks/playbooks.yaml", "      - name: deposit\n", &calls, "")?;
    Ok(scratch)
}
