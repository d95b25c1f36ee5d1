use serde_json::{Value, json};

use crate::{Exit, Outcome, Session, output, wrong_call};

/// Run one action
#[derive(clap::Args)]
pub struct Args {
    /// Its id, such as records/search
    id: String,
    /// Its parameters, as a JSON object
    #[arg(value_name = "JSON", default_value = "{}")]
    params: String,
}

pub fn run(session: &Session, args: Args) -> Outcome {
    let params: Value = serde_json::from_str(&args.params)
        .map_err(|error| wrong_call(format!("the parameters are not JSON: {error}; put them in single quotes")))?;
    let result = session.execute(&args.id, params)?;
    session.print(&json!({ "result": result }), |_| output::clean(&format!("{result:#}")));
    Ok(Exit::Success)
}
