using System;

namespace Wits
{
    /// <summary>A call that the library refused.</summary>
    public sealed class WitsException : Exception
    {
        public WitsException(WitsResult result, string message) : base(message) => Result = result;

        public WitsResult Result { get; }

        internal static unsafe WitsException Of(WitsError* error) => new WitsException(error->Result, Utf8.Read(error->Message));

        internal static unsafe WitsException Of(WitsResult result) => new WitsException(result, Utf8.Read(Native.wits_result_text(result)));

        /// <summary>For calls that leave no message of their own.</summary>
        internal static void Check(WitsResult result)
        {
            if (result != WitsResult.Ok)
                throw Of(result);
        }
    }
}
