"""The allow-list: what is native and known to be pure. All else that is native gets a guard.

Code that is written in Python needs no entry, since it can only reach the world through these.
"""

# Every function and type in these modules.
MODULES = frozenset(
    """_abc _ast _bisect _blake2 _codecs _collections _csv _functools _heapq _json _md5 _opcode
    _operator _pickle _sha1 _sha2 _sha256 _sha3 _sha512 _sre _stat _statistics _string _struct
    _suggestions _tokenize _types _typing _warnings array binascii builtins cmath errno itertools
    marshal math unicodedata zlib
    numpy._multiarray_umath numpy._umath_linalg numpy._pocketfft_internal numpy._pocketfft_umath
    """.split()
)

# What those modules hold that is not pure after all.
EXCEPTIONS = frozenset(
    """builtins.breakpoint builtins.id _abc._get_dump _abc.get_cache_token _csv.field_size_limit
    _csv.register_dialect _csv.unregister_dialect _codecs.register _codecs.register_error
    _codecs.unregister _pickle.dump _pickle.Pickler
    numpy.empty numpy.empty_like numpy.fromfile numpy.datetime_as_string
    numpy.busday_count numpy.busday_offset numpy.is_busday numpy.seterrobj numpy.set_numeric_ops
    numpy.set_string_function numpy.set_legacy_print_mode numpy._set_madvise_hugepage
    numpy.ndarray.tofile""".split()
)

# Functions and types of other modules. The state of an object of such a type is compared.
NAMES = frozenset(
    """sys.exit sys.exc_info sys.exception sys.intern sys.getrecursionlimit sys.audit
    sys.getdefaultencoding sys.getfilesystemencoding sys.getfilesystemencodeerrors
    sys.excepthook sys.unraisablehook sys.displayhook sys.is_finalizing
    time.sleep posix.fspath posix._path_normpath posix._path_splitroot_ex posix.strerror posix.uname
    _io.StringIO _io.BytesIO _io.TextIOWrapper _io.BufferedReader _io.BufferedWriter
    _io.BufferedRandom _io.IncrementalNewlineDecoder _io.text_encoding _io.FileIO
    _io._IOBase _io._RawIOBase _io._BufferedIOBase _io._TextIOBase
    _weakref.ref _weakref.ReferenceType _weakref.ProxyType _weakref.CallableProxyType
    _hashlib.HASH _hashlib.new _hashlib.openssl_md5 _hashlib.openssl_sha1
    _hashlib.openssl_sha256 _hashlib.openssl_sha512
    _datetime.timedelta _datetime.timezone _datetime.tzinfo _imp.acquire_lock _imp.release_lock
    """.split()
)

# Allowed while the bot loads: it may find and read its own files, and set itself up.
WHILE_LOADING = frozenset(
    """posix.stat posix.lstat posix.fstat posix.getcwd posix.readlink posix.isatty posix.dup os.environ
    sys.setrecursionlimit sys.set_int_max_str_digits gc.disable gc.enable gc.set_threshold
    _thread.allocate_lock _thread.lock _thread.RLock _thread.LockType _weakref._remove_dead_weakref
    _locale.getencoding _locale.nl_langinfo _locale.setlocale atexit.register numpy.fromfile
    numpy.seterrobj _contextvars.ContextVar posix.get_terminal_size""".split()
)

# Libraries in Python whose inner state, such as a cache of patterns, changes no result.
LIBRARIES = frozenset(
    """__future__ abc bisect builtins codecs collections contextlib copy copyreg dataclasses enum
    encodings fractions functools genericpath heapq importlib inspect io json keyword numbers numpy
    operator os posixpath pprint random re reprlib sre_compile sre_parse statistics string sys
    textwrap types typing warnings weakref _collections_abc _frozen_importlib
    _frozen_importlib_external _weakrefset notakto_adapter notakto_bot""".split()
)

# What those libraries call only to keep their own books, such as the objects already copied.
BOOKKEEPING = frozenset(
    """builtins.id builtins.hash sys._getframe sys._getframemodulename _thread.get_ident
    _thread.RLock _abc.get_cache_token _weakref._remove_dead_weakref _contextvars.ContextVar
    numpy.empty numpy.empty_like numpy.seterrobj builtins.object.__repr__""".split()
)

# Libraries that go through sets of their own, in which the order changes no result.
ORDER_FREE = frozenset("abc copy copyreg dataclasses functools inspect re typing".split())

# Words in the bot's code that lead past every guard, and what they give.
SUSPECT_WORDS = {
    "ctypes": "calls native code",
    "_ctypes": "calls native code",
    "ctypeslib": "calls native code",
    "__array_interface__": "reads an address",
    "marshal": "may read the order of a set",
    "__annotations__": "may keep something in annotations",
    "__hash__": "reads a hash, which differs from process to process",
}
