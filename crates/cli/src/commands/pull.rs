use std::io::IsTerminal;

use greenroom_actions::{ActionId, NoParams};
use greenroom_servers::managing::ServerParams;
use greenroom_servers::pull::{
    Change, CustomisationPull, Difference, FORGET_PULLED, ForgetParams, PREVIEW_RECORDS, PULL_CUSTOMISATIONS,
    PULL_RECORDS, PULL_RIGHTS, PULL_STATUS, PullStatus, PulledCustomisations, PulledRecords, PulledRights, RecordPull,
};
use greenroom_workbench::{ActionError, Event};
use serde::Serialize;

use crate::output::{self, clean, count, text};
use crate::{Exit, Outcome, Session, variant};

const BAR_WIDTH: usize = 24;
/// Of each side of a difference.
const SHOWN_LINES: usize = 8;

/// Copy a server's rights, customisations or records into the store; this only reads from the server
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    verb: Verb,
}

#[derive(clap::Subcommand)]
enum Verb {
    /// Users, groups, roles, permissions and field rules
    Rights(Source),
    /// Custom fields, selections, attribute rules, views and actions, with what differs from the checkout
    Customisations {
        #[command(flatten)]
        source: Source,
        /// Only list the differences
        #[arg(long)]
        dry_run: bool,
    },
    /// Records with their lines, all that they refer to, and the configuration tables
    Records {
        model: String,
        #[arg(value_name = "ID", required_unless_present = "filter")]
        ids: Vec<i64>,
        /// A JPQL filter, such as "self.customer.name = 'Acme'"
        #[arg(long = "where", value_name = "FILTER")]
        filter: Option<String>,
        #[command(flatten)]
        source: Source,
        /// Only count what would come
        #[arg(long)]
        dry_run: bool,
    },
    /// What the store holds from servers
    Status,
    /// Go back to the workspace's own rights or definitions
    Forget {
        #[arg(value_parser = ["rights", "customisations"])]
        part: String,
    },
}

#[derive(clap::Args)]
struct Source {
    /// A server that `greenroom server add` has named
    #[arg(long = "from", value_name = "SERVER")]
    server: String,
}

pub fn run(session: &Session, args: Args) -> Outcome {
    match args.verb {
        Verb::Rights(Source { server }) => {
            session.print(&pull(session, &server, PULL_RIGHTS, &ServerParams { server: server.clone() })?, rights);
        }
        Verb::Customisations { source: Source { server }, dry_run } => {
            let params = CustomisationPull { server: server.clone(), dry_run: Some(dry_run) };
            session.print(&pull(session, &server, PULL_CUSTOMISATIONS, &params)?, |it| customisations(it, dry_run));
        }
        Verb::Records { model, ids, filter, source: Source { server }, dry_run } => {
            let params = RecordPull { server: server.clone(), model, ids: Some(ids), domain: filter, preview: None };
            let pulled = pull(session, &server, if dry_run { PREVIEW_RECORDS } else { PULL_RECORDS }, &params)?;
            session.print(&pulled, |pulled| format!("{}\n{}", counts(pulled), summary(pulled)));
        }
        Verb::Status => drop(session.show(PULL_STATUS, &NoParams {}, status)?),
        Verb::Forget { part } => drop(session.show(FORGET_PULLED, &ForgetParams { part: variant(&part)? }, status)?),
    }
    Ok(Exit::Success)
}

/// With a progress bar, in a terminal.
pub(super) fn pull<P: Serialize, R: 'static>(
    session: &Session,
    server: &str,
    action: ActionId<P, R>,
    params: &P,
) -> Result<R, ActionError> {
    super::server::ask_missing_secret(session, server)?;
    if !std::io::stderr().is_terminal() {
        return session.call(action, params);
    }
    let _listening = session.workbench()?.subscribe(|event| {
        if let Event::Progress { label, done, total, .. } = event {
            let bar = "█".repeat((done * BAR_WIDTH as u64).checked_div(total.unwrap_or(0)).unwrap_or(0) as usize);
            eprint!("\r\x1b[K{bar:░<BAR_WIDTH$} {}", clean(label).chars().take(52).collect::<String>());
        }
    });
    let result = session.call(action, params);
    eprint!("\r\x1b[K");
    result
}

pub(super) fn summary(pulled: &PulledRecords) -> String {
    let (total, replaced) = (count(pulled.total, "record"), pulled.counts.iter().map(|it| it.replaced).sum::<usize>());
    let ending = match (&pulled.preview, replaced) {
        (Some(_), _) => format!("{total} would come, and replace {replaced} here. Nothing was stored."),
        (None, 0) => format!("Pulled {total}."),
        (None, _) => format!("Pulled {total}, which replaced {replaced} here. `greenroom undo` takes the pull back."),
    };
    format!("{}{ending}", notes(&pulled.notes))
}

fn counts(pulled: &PulledRecords) -> String {
    let rows = pulled.counts.iter().map(|it| {
        vec![text(it.model.rsplit('.').next().unwrap_or_default()), it.records.to_string(), it.replaced.to_string()]
    });
    output::table(&["Model", "Records", "Replaced here"], rows)
}

fn rights(pulled: &PulledRights) -> String {
    let PulledRights { users, groups, roles, permissions, field_rules, .. } = *pulled;
    let counts = [(users, "user"), (groups, "group"), (roles, "role"), (permissions, "permission")];
    let counts = counts.map(|(number, noun)| count(number, noun)).join(", ");
    let (notes, rules) = (notes(&pulled.notes), count(field_rules, "field rule"));
    format!("{notes}Pulled {counts} and {rules}. Act as one of the users with --as.")
}

fn customisations(pulled: &PulledCustomisations, dry_run: bool) -> String {
    let ending = match pulled.differences.len() {
        0 => "The server defines nothing otherwise than the checkout.".to_owned(),
        number if dry_run => format!("{} from the checkout. Nothing was stored.", count(number, "difference")),
        number => {
            format!("{} from the checkout. What the server adds or changes now applies.", count(number, "difference"))
        }
    };
    format!("{}{}{ending}", pulled.differences.iter().map(difference).collect::<String>(), notes(&pulled.notes))
}

fn difference(Difference { kind, name, change, checkout, server }: &Difference) -> String {
    let mut lines = vec![format!("{:<8} {} {}", text(change), text(kind).replace('_', " "), output::bold(&text(name)))];
    for (side, sign) in [(checkout, '-'), (server, '+')] {
        let paint = if sign == '-' { output::bad } else { output::good };
        lines.extend(side.iter().take(SHOWN_LINES).map(|line| paint(&format!("  {sign} {}", text(line)))));
        lines.extend((side.len() > SHOWN_LINES).then(|| format!("  {sign} and {} more", side.len() - SHOWN_LINES)));
    }
    lines.extend((*change == Change::Changed && lines.len() == 1).then(|| "  in another order".to_owned()));
    lines.join("\n") + "\n"
}

fn status(PullStatus { pulled }: &PullStatus) -> String {
    if pulled.is_empty() {
        return "The store holds nothing from a server.".to_owned();
    }
    let rows = pulled.iter().map(|it| vec![text(&it.server), text(&it.part), it.records.to_string()]);
    output::table(&["Server", "Pulled as", "Records"], rows)
}

fn notes(notes: &[String]) -> String {
    notes.iter().map(|note| format!("{}: {}\n", output::warn("note"), text(note))).collect()
}
