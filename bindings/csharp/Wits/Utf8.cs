using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Wits
{
    /// <summary>Turns strings into C's text without garbage. Each result lasts until the next.</summary>
    sealed unsafe class Utf8
    {
        [ThreadStatic] static Utf8? _ofThread;
        byte[] _bytes = new byte[256];

        /// <summary>For calls that run no callbacks, since a callback would write over it.</summary>
        public static Utf8 OfThread => _ofThread ??= new Utf8();

        public byte[] Of(string text)
        {
            if (text == null)
                throw new ArgumentNullException(nameof(text));
            int most = Encoding.UTF8.GetMaxByteCount(text.Length) + 1;
            if (most > _bytes.Length)
                _bytes = new byte[most];
            _bytes[Encoding.UTF8.GetBytes(text, 0, text.Length, _bytes, 0)] = 0;
            return _bytes;
        }

        public static string Read(byte* text) => Marshal.PtrToStringUTF8((IntPtr)text) ?? "";
    }
}
