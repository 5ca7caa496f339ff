using System;
using System.Runtime.InteropServices;

namespace Wits
{
    /// <summary>Cooked data, which any worlds and threads may share. Its memory goes when it and its worlds are all disposed.</summary>
    public sealed unsafe class WitsPack : IDisposable
    {
        /// <summary>Counts the calls and worlds that use the pack.</summary>
        sealed class Owner : SafeHandle
        {
            public Owner(NativePack* pack) : base(IntPtr.Zero, true) => SetHandle((IntPtr)pack);

            public override bool IsInvalid => handle == IntPtr.Zero;

            protected override bool ReleaseHandle()
            {
                Native.wits_pack_destroy((NativePack*)handle);
                return true;
            }
        }

        /// <summary>Keeps the pack's memory until it is disposed.</summary>
        internal readonly struct Lease : IDisposable
        {
            readonly SafeHandle _owner;

            public Lease(SafeHandle owner)
            {
                bool taken = false;
                owner.DangerousAddRef(ref taken);
                _owner = owner;
            }

            public NativePack* Pointer => (NativePack*)_owner.DangerousGetHandle();

            public void Dispose() => _owner?.DangerousRelease();
        }

        readonly Owner _owner;
        volatile bool _disposed;

        /// <summary>Opens what `wits cook` wrote. The bytes are copied.</summary>
        public WitsPack(ReadOnlySpan<byte> bytes)
        {
            WitsPackDef def;
            WitsError error;
            Native.wits_pack_defaults(&def, (UIntPtr)sizeof(WitsPackDef));
            fixed (byte* first = bytes)
            {
                def.Bytes = first;
                def.ByteCount = (UIntPtr)bytes.Length;
                NativePack* pack = Native.wits_pack_create(&def, &error);
                _owner = pack != null ? new Owner(pack) : throw WitsException.Of(&error);
            }
        }

        /// <summary>Cooks a YAML file, or `text` as if it were that file. The exception lists every error in the data.</summary>
        public static WitsPack Cook(string path, string? text = null)
        {
            WitsCookDef def;
            WitsError error;
            NativeCooked* cooked;
            Native.wits_cook_defaults(&def, (UIntPtr)sizeof(WitsCookDef));
            fixed (byte* pathBytes = Utf8.OfThread.Of(path), textBytes = text == null ? null : new Utf8().Of(text))
            {
                def.Path = pathBytes;
                def.Text = textBytes;
                cooked = Native.wits_cook(&def, &error);
            }
            if (cooked == null)
                throw WitsException.Of(&error);
            try
            {
                UIntPtr size;
                void* bytes = Native.wits_cooked_bytes(cooked, &size);
                return bytes != null ? new WitsPack(new ReadOnlySpan<byte>(bytes, (int)size)) : throw ErrorsOf(cooked);
            }
            finally
            {
                Native.wits_cooked_destroy(cooked);
            }
        }

        static WitsException ErrorsOf(NativeCooked* cooked)
        {
            string lines = "";
            WitsDiagnostic fault;
            for (uint i = 0; Native.wits_cooked_diagnostic(cooked, i, &fault); i++)
                if (fault.IsError != 0)
                    lines += $"{Utf8.Read(fault.File)}:{fault.Line}:{fault.Column}: {Utf8.Read(fault.Message)}\n";
            return new WitsException(WitsResult.ErrorData, lines.TrimEnd());
        }

        /// <summary>For the calls of <see cref="Native"/>. Keep this object alive while they run.</summary>
        public NativePack* Handle
        {
            get
            {
                using Lease lease = Borrow();
                return lease.Pointer;
            }
        }

        /// <summary>A button's bit in <see cref="WitsInput"/>.</summary>
        public ulong Button(string name)
        {
            using Lease lease = Borrow();
            ulong bit;
            fixed (byte* text = Utf8.OfThread.Of(name))
                bit = Native.wits_pack_button(lease.Pointer, text);
            return bit != 0 ? bit : throw new WitsException(WitsResult.ErrorName, $"the data declares no button '{name}'");
        }

        /// <summary>The text of a name, or "" if the pack has no such name.</summary>
        public string Text(WitsName name)
        {
            using Lease lease = Borrow();
            return Utf8.Read(Native.wits_pack_text(lease.Pointer, name));
        }

        internal Lease Borrow() => _disposed ? throw new ObjectDisposedException(nameof(WitsPack)) : new Lease(_owner);

        public void Dispose()
        {
            _disposed = true;
            _owner.Dispose();
        }
    }
}
