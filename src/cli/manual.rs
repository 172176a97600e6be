//! `chaturaji completions` and `chaturaji man`, which describe the command line to other programs.

use std::io;

use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;

use super::error::Error;
use super::terminal::show;
use crate::host::files::FileError;

pub fn completions(mut program: Command, shell: Shell) -> Result<(), Error> {
    let (name, mut script) = (program.get_name().to_owned(), Vec::new());
    clap_complete::generate(shell, &mut program, name, &mut script);
    show(String::from_utf8_lossy(&script)).map(drop)
}

pub fn man(program: Command) -> Result<(), Error> {
    show(page(program.disable_help_subcommand(true)).map_err(FileError::at("-"))?).map(drop)
}

/// One page, with a section for each subcommand.
fn page(mut program: Command) -> io::Result<String> {
    program.build();
    let sections = |command: &Command| {
        let (man, mut text) = (Man::new(command.clone()), Vec::new());
        man.render_synopsis_section(&mut text)?;
        man.render_description_section(&mut text)?;
        man.render_options_section(&mut text)?;
        if command.get_after_help().is_some() {
            man.render_extra_section(&mut text)?;
        }
        io::Result::Ok(
            String::from_utf8_lossy(&text).replace(".SH EXTRA\n", ".SH NOTES\n.nf\n") + ".fi\n",
        )
    };
    let (man, mut head) = (Man::new(program.clone()), Vec::new());
    man.render_title(&mut head).and_then(|()| man.render_name_section(&mut head))?;
    let mut page = String::from_utf8_lossy(&head).into_owned() + &sections(&program)?;
    for command in program.get_subcommands() {
        page += &format!(
            ".SH \"CHATURAJI {}\"\n{}",
            command.get_name().to_uppercase(),
            sections(command)?.replace(".SH ", ".SS ")
        );
    }
    Ok(page)
}
