//! Files that are written whole or not at all.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::api::Attachment;

/// Writes beside the target and then renames, so that a failure leaves an earlier file as it was.
pub fn save(file: Attachment) -> io::Result<()> {
    save_telling(file, |_| ())
}

/// As [`save`], and tells where the unfinished copy is.
pub(super) fn save_telling(
    Attachment { name, contents }: Attachment,
    tell: impl FnOnce(&Path),
) -> io::Result<()> {
    let write = || {
        let (path, draft) = draft_for(Path::new(&name))?;
        tell(draft.path());
        let mut out = BufWriter::with_capacity(1 << 16, draft.as_file());
        contents(&mut out).and_then(|()| out.flush())?;
        drop(out);
        if let Ok(earlier) = std::fs::metadata(&path) {
            draft.as_file().set_permissions(earlier.permissions())?;
        }
        draft.as_file().sync_data()?;
        draft.persist(path).map(drop).map_err(|fault| fault.error)
    };
    write().map_err(|fault| named(Path::new(&name), &fault))
}

/// Finds out, before any work is done, whether a file can be written.
pub(super) fn check(name: &Path) -> io::Result<()> {
    draft_for(name).map(drop).map_err(|fault| named(name, &fault))
}

fn named(name: &Path, fault: &io::Error) -> io::Error {
    io::Error::new(fault.kind(), format!("{}: {fault}", name.display()))
}

/// The file to replace, and a new one beside it.
fn draft_for(name: &Path) -> io::Result<(PathBuf, NamedTempFile)> {
    // Through a link, the file that it points to is the one to replace.
    let path = std::fs::canonicalize(name).unwrap_or_else(|_| name.into());
    if path.is_dir() {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    // An ordinary new file, so that it gets the usual permissions.
    let draft = tempfile::Builder::new()
        .prefix(".chipfire-")
        .make_in(folder, |path| std::fs::File::create_new(path))?;
    Ok((path, draft))
}
