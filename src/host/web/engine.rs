//! The engine, with messages for its lines.

use std::sync::{Arc, Mutex, PoisonError};

use serde_json::json;

use super::Imports;
use crate::engine::{Controller, HEARTBEAT, Intake, Next, Setting};
use crate::game::Variant;
use crate::platform::Platform;
use crate::protocol::{Command, InputLine, LineReader, Reply, Verb};

pub fn serve(imports: &'static Imports) {
    let mut reception =
        Reception { imports, intake: Intake::default(), variant: Variant::default() };
    let mut controller = Controller::new(imports, &reception.intake);
    let events = Arc::new(Mutex::new(Vec::new()));
    loop {
        let next = controller.advance();
        say(imports, &controller.take_output());
        match next {
            Next::Advance => {}
            Next::Exit(_) => return,
            Next::Run(job) => {
                let events = events.clone();
                let send = move |event| {
                    events.lock().unwrap_or_else(PoisonError::into_inner).push(event);
                    imports.wake();
                };
                imports.spawn(move || job.run(&send));
            }
            Next::Wait => {
                let is_holding = controller.is_holding();
                match imports.receive::<String>(is_holding.then_some(HEARTBEAT)) {
                    Some(text) => LineReader::new(text.as_bytes())
                        .for_each(|line| reception.take(line, &mut controller)),
                    None if is_holding => controller.beat(),
                    None => {}
                }
                let heard =
                    std::mem::take(&mut *events.lock().unwrap_or_else(PoisonError::into_inner));
                heard.into_iter().for_each(|event| controller.hear(event));
            }
        }
    }
}

fn say(imports: &Imports, lines: &str) {
    if !lines.is_empty() {
        imports.tell(json!(["say", lines]));
    }
}

/// Lets a line in once the net that it needs is there.
struct Reception {
    imports: &'static Imports,
    intake: Intake,
    /// That of the lines so far, which the controller may not have come to yet.
    variant: Variant,
}

impl Reception {
    fn take(&mut self, line: InputLine, controller: &mut Controller) {
        let (imports, text) = (self.imports, line.as_deref().unwrap_or_default());
        if let Ok(Command::SetOption { name, value }) = Command::parse(text, self.variant)
            && let Ok(Setting::Variant(variant)) = Setting::parse(&name, value.as_deref())
        {
            self.variant = variant;
        }
        let verb =
            Verb::of(text).filter(|verb| matches!(verb, Verb::IsReady | Verb::Go | Verb::Eval));
        if let Some(Err(cause)) = verb.map(|_| imports.fetch_net(self.variant)) {
            let owed = verb.and_then(Verb::owes).filter(|_| verb != Some(Verb::IsReady));
            say(
                imports,
                &format!("{}\n{}\n", Reply::Error(cause), owed.map_or(Reply::ReadyOk, Reply::None)),
            );
        } else if text == "bench" {
            say(imports, &bench(imports).unwrap_or_else(|cause| Reply::Error(cause).to_string()));
        } else if let Some(line) = self.intake.enter(line, imports.now()) {
            controller.receive(line);
        }
    }
}

/// There is no command line, so this is a line of the protocol.
fn bench(imports: &Imports) -> Result<String, String> {
    let mut report = Vec::new();
    Variant::ALL.into_iter().try_for_each(|variant| imports.fetch_net(variant))?;
    crate::bench::report(imports, &mut report).map_err(|cause| cause.to_string())?;
    Ok(String::from_utf8_lossy(&report).into_owned())
}
