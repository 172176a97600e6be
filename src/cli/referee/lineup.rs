//! The engines of a match, each tried once before anything is played or written.

use std::path::Path;

use super::args::MatchArgs;
use super::foreign::own_keys;
use crate::cli::error::{Error, Misuse};
use crate::cli::terminal::tell;
use crate::eval::nnue::Net;
use crate::game::Variant;
use crate::host::client::{EngineClient, EngineSpec, Failure, Hooks};
use crate::host::native::read_file;
use crate::notation::Quoted;
use crate::referee::{Entrant, Halt, Terms};

/// The engines as the flags give them. One without `name=` goes by its command for now.
pub fn read(args: &MatchArgs) -> Result<Vec<Entrant>, Misuse> {
    let each = own_keys(&args.each)?;
    let entrant = |(number, words): (usize, &Vec<String>)| {
        let words = own_keys(words)?;
        warn_of_overrides(number, &each, &words);
        let (spec, terms) = Terms::parse(each.iter().chain(&words))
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

/// Other referees let `-each` win, and refuse `tc` with `st`.
fn warn_of_overrides(number: usize, each: &[String], own: &[String]) {
    let key = |word: &String| word.split('=').next().unwrap_or_default().to_lowercase();
    for word in own.iter().filter(|word| key(word) != "arg") {
        if let Some(shared) = each.iter().rfind(|it| key(it) == key(word)).filter(|it| *it != word)
        {
            tell(format_args!(
                "warning: engine {number} has {}, and not the {} of --each",
                Quoted::new(word),
                Quoted::new(shared)
            ));
        }
    }
    let paces = each
        .iter()
        .chain(own)
        .filter(|it| matches!(&*key(it), "tc" | "st") && !it.starts_with("tc=inf"));
    if let Some(last) = paces.clone().next_back()
        && let Some(dropped) = { paces }.rfind(|it| key(it) != key(last))
    {
        tell(format_args!(
            "warning: engine {number} has {}, so {} is dropped",
            Quoted::new(last),
            Quoted::new(dropped)
        ));
    }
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
        warn_of_unused_net(entrant, args.variant);
    }
    let names: Vec<_> = entrants.iter().map(|entrant| entrant.name.clone()).collect();
    for (Entrant { name, spec, .. }, number) in entrants.iter_mut().zip(1..) {
        if spec.name.is_none() && names.iter().filter(|it| *it == name).count() > 1 {
            *name = format!("{name} #{number}");
        }
    }
    Ok(distinct(entrants.iter().map(|entrant| entrant.name.as_str()))?)
}

/// Our engine would play with its embedded net, and the match would seem to test the other.
fn warn_of_unused_net(Entrant { name, spec, .. }: &Entrant, variant: Variant) {
    let option = spec.options.iter().rfind(|(option, _)| option.eq_ignore_ascii_case("EvalFile"));
    let Some((_, path)) = option else { return };
    let file = spec.dir.as_deref().unwrap_or(Path::new("")).join(path);
    if Net::load(|most| read_file(&file, most)).is_ok_and(|net| net.network(variant).is_none()) {
        let path = Quoted::new(path);
        tell(format_args!(
            "warning: the net {path} has not learned {variant}, so {name} will not use it; see --variant"
        ));
    }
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
