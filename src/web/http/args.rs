//! `ifsim serve`.

use super::secret;
use crate::edit::cookbook::Cookbook;
use crate::folder::Folder;
use crate::workbench::Workbench;
use model::{Diagnostics, Result};
use std::io::ErrorKind;
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::time::Duration;

const USUAL_PORTS: std::ops::Range<u16> = 6464..6564;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A folder of scenarios. Nothing outside it is read or written
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// The port to listen on; 0 is any free one [default: the first free one from 6464]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Stop any study that takes longer
    #[arg(long, value_name = "SECONDS", default_value_t = 300)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    time_limit: u32,
    /// Show the workbench in a browser
    #[arg(long)]
    open: bool,
}

impl Args {
    /// Serves until the process is ended. `tell` is given what the user should read. The cookbook is the text of
    /// a file of recipes, after those of the files that it includes.
    pub fn serve(&self, cookbook: &[&str], tell: impl Fn(&str) -> Result<()>) -> Result<()> {
        let failed = |error| Diagnostics::plain(format!("cannot serve: {error}"), "");
        let workbench = Workbench::new(Folder::open(&self.dir, Cookbook::new(cookbook)?)?);
        let listener = self.listen()?;
        let secret = secret::get().map_err(failed)?;
        let address = format!("http://{}/?token={secret}", listener.local_addr().map_err(failed)?);
        tell(&format!("The workbench is at {address}\nCtrl-C stops it.\n"))?;
        if self.open
            && let Err(error) = open::that_detached(&address)
        {
            tell(&format!("No browser would open ({error}). Paste the address into one.\n"))?;
        }
        super::serve(listener, workbench, secret, Duration::from_secs(self.time_limit.into())).map_err(failed)
    }

    fn listen(&self) -> Result<TcpListener> {
        let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let usual = || USUAL_PORTS.into_iter().find_map(|port| bind(port).ok()).map_or_else(|| bind(0), Ok);
        self.port.map_or_else(usual, bind).map_err(|error| {
            let message = match (self.port, error.kind()) {
                (Some(port), ErrorKind::AddrInUse) => format!("port {port} is busy: another program has it"),
                (Some(port), _) => format!("cannot listen on port {port}: {error}"),
                (None, _) => return Diagnostics::plain(format!("cannot listen on any port: {error}"), ""),
            };
            Diagnostics::plain(message, "leave --port out, and a free one is taken")
        })
    }
}
