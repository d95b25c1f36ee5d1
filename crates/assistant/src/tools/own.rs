//! The built-in tools: Axelor's, and the one that waits for a card.

use super::records::{
    CREATE_RECORDS, DELETE_RECORDS, DESCRIBE_MODEL, LIST_MODELS, READ_RECORDS, SEARCH_RECORDS, UPDATE_RECORDS,
};
use super::{FOLLOW_CARD, RUN_PROCEDURE, SAVE_SKILL, saving};
use crate::rights::USE_SKILL;

/// Every agent may wait; it has the others where its file lists them under `tools`.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum OwnTool {
    UseSkill,
    RunProcedure,
    InspectProcess,
    SaveSkill,
    ListModels,
    DescribeModel,
    SearchRecords,
    ReadRecord,
    CreateRecord,
    UpdateRecord,
    DeleteRecord,
    Wait,
}

impl OwnTool {
    pub(super) const ALL: [Self; 12] = [
        Self::UseSkill,
        Self::RunProcedure,
        Self::InspectProcess,
        Self::SaveSkill,
        Self::ListModels,
        Self::DescribeModel,
        Self::SearchRecords,
        Self::ReadRecord,
        Self::CreateRecord,
        Self::UpdateRecord,
        Self::DeleteRecord,
        Self::Wait,
    ];

    pub(super) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|own| own.name() == name)
    }

    pub(super) fn name(self) -> &'static str {
        self.name_and_action().0
    }

    pub(super) fn action(self) -> &'static str {
        self.name_and_action().1
    }

    fn name_and_action(self) -> (&'static str, &'static str) {
        match self {
            Self::UseSkill => ("use_skill", USE_SKILL.id),
            Self::RunProcedure => ("run_procedure", RUN_PROCEDURE.id),
            Self::InspectProcess => ("inspect_process", greenroom_ide::inspection::INSPECT_PROCESS.id),
            Self::SaveSkill => (saving::TOOL, SAVE_SKILL.id),
            Self::ListModels => ("list_models", LIST_MODELS.id),
            Self::DescribeModel => ("describe_model", DESCRIBE_MODEL.id),
            Self::SearchRecords => ("search_records", SEARCH_RECORDS.id),
            Self::ReadRecord => ("read_record", READ_RECORDS.id),
            Self::CreateRecord => ("create_record", CREATE_RECORDS.id),
            Self::UpdateRecord => ("update_record", UPDATE_RECORDS.id),
            Self::DeleteRecord => ("delete_record", DELETE_RECORDS.id),
            Self::Wait => ("wait_for_result", FOLLOW_CARD.id),
        }
    }

    pub(super) fn writes_records(self) -> bool {
        matches!(self, Self::CreateRecord | Self::UpdateRecord | Self::DeleteRecord)
    }
}
