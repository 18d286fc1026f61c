//! Files that are written whole or not at all.

use std::io::{self, BufWriter, Write};
use std::path::Path;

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
        // Through a link, the file that it points to is the one to replace.
        let path = std::fs::canonicalize(&name).unwrap_or_else(|_| name.clone().into());
        let folder =
            path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
        // An ordinary new file, so that it gets the usual permissions.
        let draft = tempfile::Builder::new()
            .prefix(".chipfire-")
            .make_in(folder, |path| std::fs::File::create_new(path))?;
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
    write().map_err(|fault: io::Error| io::Error::new(fault.kind(), format!("{name}: {fault}")))
}
