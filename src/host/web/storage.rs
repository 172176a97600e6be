//! The games in the browser's storage. A tab locks the game that it shows, so that two never write one.

use serde_json::json;

use super::Imports;
use crate::gui::store::{Slot, Store, StoreError};

pub struct Storage(pub &'static Imports);

struct Locked {
    imports: &'static Imports,
    id: u64,
}

fn failed(cause: String) -> StoreError {
    StoreError::Failed("The browser's storage".into(), cause.into())
}

impl Store for Storage {
    fn list(&self) -> Vec<(u64, u64)> {
        self.0.ask(json!(["list"])).unwrap_or_default()
    }

    fn last_open(&self) -> Option<u64> {
        self.0.ask(json!(["lastOpen"])).ok()
    }

    fn place(&self, id: u64) -> String {
        format!("game {id} in the browser's storage")
    }

    fn read(&self, id: u64) -> Result<String, StoreError> {
        self.0.ask(json!(["read", id])).map_err(failed)
    }

    fn lock(&self, id: Option<u64>) -> Result<Box<dyn Slot>, StoreError> {
        let id = self
            .0
            .ask::<Option<u64>>(json!(["lock", id]))
            .map_err(failed)?
            .ok_or(StoreError::InUse)?;
        Ok(Box::new(Locked { imports: self.0, id }))
    }
}

impl Slot for Locked {
    fn id(&self) -> u64 {
        self.id
    }

    fn write(&mut self, text: &str, changed: Option<u64>) -> Result<(), StoreError> {
        self.imports.bytes(json!(["write", self.id, text, changed])).map(drop).map_err(failed)
    }

    fn discard(&mut self) {
        self.imports.tell(json!(["remove", self.id]));
    }
}

impl Drop for Locked {
    fn drop(&mut self) {
        self.imports.tell(json!(["unlock", self.id]));
    }
}
