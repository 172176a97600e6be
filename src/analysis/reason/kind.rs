//! The kinds of reason, by which a report counts them.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReasonKind {
    PieceLeft,
    KingExposed,
    KingChased,
    Trade,
    GiftToRival,
    MissedCapture,
    MissedChecks,
    MissedPromotion,
    MissedTriumph,
    MissedThreat,
    EarlyEnd,
    MissedClaim,
    MissedResignation,
    Resignation,
    None,
}

impl ReasonKind {
    pub const ALL: [Self; 15] = [
        Self::PieceLeft,
        Self::KingExposed,
        Self::KingChased,
        Self::Trade,
        Self::GiftToRival,
        Self::MissedCapture,
        Self::MissedChecks,
        Self::MissedPromotion,
        Self::MissedTriumph,
        Self::MissedThreat,
        Self::EarlyEnd,
        Self::MissedClaim,
        Self::MissedResignation,
        Self::Resignation,
        Self::None,
    ];

    /// Whether it is something that the played turn leads to. Any other reason names the best turn.
    pub fn is_of_played_line(self) -> bool {
        matches!(
            self,
            Self::PieceLeft | Self::KingExposed | Self::Trade | Self::GiftToRival | Self::EarlyEnd
        )
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::PieceLeft => "piece-left",
            Self::KingExposed => "king-exposed",
            Self::KingChased => "king-chased",
            Self::Trade => "trade",
            Self::GiftToRival => "gift-to-rival",
            Self::MissedCapture => "missed-capture",
            Self::MissedChecks => "missed-checks",
            Self::MissedPromotion => "missed-promotion",
            Self::MissedTriumph => "missed-triumph",
            Self::MissedThreat => "missed-threat",
            Self::EarlyEnd => "early-end",
            Self::MissedClaim => "missed-claim",
            Self::MissedResignation => "missed-resignation",
            Self::Resignation => "resignation",
            Self::None => "none",
        }
    }
}
