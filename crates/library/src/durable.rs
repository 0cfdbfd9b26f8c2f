//! What a new file needs from the system before it may take an old one's place.

use std::fs::File;
use std::io;

/// Waits until the file's bytes are on the disk, or as near to it as its file system can promise.
pub(super) fn sync(file: &File) -> io::Result<()> {
    // On macOS `sync_all` asks the drive to empty its cache, which SMB shares refuse.
    #[cfg(unix)]
    let plain = || Ok(rustix::fs::fsync(file)?);
    #[cfg(not(unix))]
    let plain = || Ok(());
    best_of(file.sync_all(), plain)
}

fn best_of(full: io::Result<()>, plain: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    match full {
        Err(error) if is_unsupported(&error) => {
            plain().or_else(|error| if is_unsupported(&error) { Ok(()) } else { Err(error) })
        }
        outcome => outcome,
    }
}

fn is_unsupported(error: &io::Error) -> bool {
    #[cfg(unix)]
    {
        use rustix::io::Errno;
        if matches!(Errno::from_io_error(error), Some(Errno::NOTSUP | Errno::NOTTY)) {
            return true;
        }
    }
    matches!(error.kind(), io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput)
}

/// Gives the file `to` the access control list of `from`, where the file system has such lists.
#[cfg(windows)]
#[allow(unsafe_code)]
pub(super) fn copy_access_list(from: &std::path::Path, to: &std::path::Path) -> io::Result<()> {
    use std::os::windows::ffi::OsStrExt;
    use windows_sys::Win32::Security::{
        DACL_SECURITY_INFORMATION as LIST, GetFileSecurityW, SetFileSecurityW,
    };

    // The canonical form has no limit to its length.
    let wide = |path: &std::path::Path| -> io::Result<Vec<u16>> {
        Ok(path.canonicalize()?.as_os_str().encode_wide().chain([0]).collect())
    };
    let (from, to) = (wide(from)?, wide(to)?);
    // A list has at most 64 KiB.
    const SIZE: u32 = 128 << 10;
    let (mut buffer, mut needed) = (vec![0u64; SIZE as usize / 8], 0);
    let descriptor = buffer.as_mut_ptr().cast();
    // SAFETY: both paths end in a zero, and `descriptor` points to `SIZE` aligned bytes, which the
    // first call fills before the second reads them.
    let is_done = unsafe {
        GetFileSecurityW(from.as_ptr(), LIST, descriptor, SIZE, &mut needed) != 0
            && SetFileSecurityW(to.as_ptr(), LIST, descriptor) != 0
    };
    if is_done { Ok(()) } else { Err(io::Error::last_os_error()) }
}

#[cfg(all(test, unix))]
mod tests {
    use rustix::io::Errno;

    use super::*;

    #[test]
    fn a_share_that_cannot_sync_fully_is_synced_plainly_and_a_real_failure_stays_one() {
        let fails = |errno: Errno| Err(io::Error::from(errno));
        let kind = |outcome: io::Result<()>| outcome.unwrap_err().kind();
        for refusal in [Errno::NOTSUP, Errno::NOTTY, Errno::INVAL] {
            assert!(best_of(fails(refusal), || Ok(())).is_ok());
            assert!(best_of(fails(refusal), || fails(refusal)).is_ok());
            let full_disk = best_of(fails(refusal), || fails(Errno::NOSPC));
            assert_eq!(kind(full_disk), io::ErrorKind::StorageFull);
        }
        assert_eq!(kind(best_of(fails(Errno::NOSPC), || Ok(()))), io::ErrorKind::StorageFull);
    }
}
