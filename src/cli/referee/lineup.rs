//! The engines of a match, each tried once before anything is played or written.

use std::path::Path;

use super::args::MatchArgs;
use crate::cli::error::{Error, Misuse};
use crate::cli::terminal::tell;
use crate::host::client::{EngineClient, EngineSpec, Failure, Hooks};
use crate::notation::Quoted;
use crate::referee::{Entrant, Halt, Terms};

/// The engines as the flags give them. One without `name=` goes by its command for now.
pub fn read(args: &MatchArgs) -> Result<Vec<Entrant>, Misuse> {
    let entrant = |(number, words): (usize, &Vec<String>)| {
        let (spec, terms) = Terms::parse(args.each.iter().chain(words))
            .map_err(|cause| Misuse::Word("--engine or --each", cause))?;
        if !terms.has_limit() {
            return Err(Misuse::NoLimit(number));
        }
        if spec.options.iter().any(|(name, _)| name.eq_ignore_ascii_case("UCI_Variant")) {
            return Err(Misuse::VariantOption);
        }
        let name = spec.name.clone().unwrap_or_else(|| spec.command.display().to_string());
        Ok(Entrant { name, spec, terms })
    };
    let entrants = (1..).zip(&args.engines.0).map(entrant).collect::<Result<Vec<_>, _>>()?;
    distinct(entrants.iter().filter_map(|entrant| entrant.spec.name.as_deref()))?;
    Ok(entrants)
}

fn distinct<'a>(mut names: impl Iterator<Item = &'a str>) -> Result<(), Misuse> {
    let mut seen = std::collections::HashSet::new();
    let repeated = names.find(|name| !seen.insert(*name));
    repeated.map_or(Ok(()), |name| Err(Misuse::SameName(Quoted::new(name))))
}

/// Starts each engine, to learn its name and to see that it takes its options and the variant.
pub fn try_out(
    args: &MatchArgs,
    entrants: &mut [Entrant],
    hooks: &dyn Fn(&Entrant) -> Hooks,
) -> Result<(), Error> {
    for (entrant, own_words) in entrants.iter_mut().zip(&args.engines.0) {
        let tried = try_one(args, entrant, own_words, hooks(entrant));
        tried.map_err(|failure| Halt::NoEngine(entrant.name.clone(), failure))?;
    }
    Ok(distinct(entrants.iter().map(|entrant| entrant.name.as_str()))?)
}

fn try_one(
    args: &MatchArgs,
    Entrant { name, spec, .. }: &mut Entrant,
    own_words: &[String],
    hooks: Hooks,
) -> Result<(), Failure> {
    let mut engine =
        EngineClient::start(&EngineSpec { options: Vec::new(), ..spec.clone() }, hooks)?;
    let file_name = || Path::new(&*name).file_name()?.to_str();
    *name = spec.name.as_deref().or(engine.name()).or_else(file_name).unwrap_or("?").to_owned();
    // An option in `--each` may be meant for the other engines only.
    spec.options.retain(|(option, value)| {
        let kept = engine.option(option).is_some()
            || own_words.contains(&format!("option.{option}={value}"));
        if !kept {
            let option = Quoted::new(option);
            tell(format_args!("warning: {name} lists no option {option}, and plays without it"));
        }
        kept
    });
    spec.options.iter().try_for_each(|(option, value)| engine.set_option(option, value))?;
    engine.new_game(args.variant)
}
