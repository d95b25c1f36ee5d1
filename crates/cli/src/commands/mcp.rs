mod cards;
mod elicitation;
mod input;
mod server;
mod shown;

use std::time::Duration;

use greenroom_actions::NoParams;
use greenroom_assistant::tools::ASSISTANT_TOOLS;
use greenroom_workbench::{ActionError, Caller, Channel};
use rmcp::ServiceExt;
use rmcp::service::ServerInitializeError;

use self::server::Server;
use crate::{Exit, Outcome, Session};

/// Serve an agent's tools to an MCP client, on standard input and output
#[derive(clap::Args)]
pub struct Args {
    /// How long a call waits for its card's answer before it tells the model to ask again
    #[arg(long, value_name = "SECONDS", default_value_t = 45)]
    wait: u32,
}

pub fn run(session: &Session, args: Args) -> Outcome {
    let (workbench, caller) = (session.workbench()?, Caller { channel: Channel::Mcp, ..session.caller() });
    // An unknown user or a closed agent is reported now, where the client's log shows it.
    workbench.call(&caller, ASSISTANT_TOOLS, &NoParams {})?;
    let _watch = workbench.watch();
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let served = runtime.block_on(async {
        let server = Server::new(workbench.clone(), caller, Duration::from_secs(args.wait.into()));
        match server.serve((input::messages(), tokio::io::stdout())).await {
            Ok(service) => service.waiting().await.map(drop).map_err(ActionError::from),
            // A client may leave once it has asked what the server is.
            Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
            Err(error) => Err(error.into()),
        }
    });
    // A run that is under way may finish; a read of standard input never would.
    runtime.shutdown_timeout(Duration::from_secs(2));
    served.map(|()| Exit::Success)
}
