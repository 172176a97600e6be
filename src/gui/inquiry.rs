//! One turn that is put to the judge.

use super::job::{AnalysisTask, Cases, Effects, JobId, News};
use crate::analysis::Examination;

#[derive(Default)]
pub struct Inquiry(Option<Open>);

struct Open {
    id: JobId,
    cases: Cases,
    found: Option<Examination>,
}

impl Inquiry {
    /// Drops the question unless it is the wanted one, and asks that.
    pub fn follow(&mut self, wanted: Option<Cases>, effects: &mut Effects) {
        if self.0.as_ref().map(|open| &open.cases) != wanted.as_ref() {
            self.0 = wanted.map(|cases| Open {
                id: effects.analyse(AnalysisTask::Judge(cases.clone())),
                cases,
                found: None,
            });
        }
    }

    /// That of its job, until the answer has come.
    pub fn id(&self) -> Option<JobId> {
        self.0.as_ref().filter(|open| open.found.is_none()).map(|open| open.id)
    }

    pub fn hear(&mut self, id: JobId, news: &News) {
        if let (Some(open), News::Examined(found)) =
            (self.0.as_mut().filter(|it| it.id == id), news)
        {
            open.found = Some(Examination::clone(found));
        }
    }

    pub fn found(&self) -> Option<&Examination> {
        self.0.as_ref()?.found.as_ref()
    }
}
