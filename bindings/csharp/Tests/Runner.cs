// Runs every public static method of the test classes, from the project's root. No framework, so no download.
using System;
using System.Linq;
using System.Reflection;

namespace Wits.Tests
{
    static class Runner
    {
        static int Main()
        {
            int passed = 0, failed = 0;
            foreach (MethodInfo test in new[] { typeof(LowLayer), typeof(Play), typeof(Misuse) }.SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static)))
            {
                try
                {
                    test.Invoke(null, null);
                    passed++;
                }
                catch (TargetInvocationException thrown)
                {
                    Console.WriteLine($"{test.Name}: {thrown.InnerException}");
                    failed++;
                }
            }
            Console.WriteLine($"csharp: {passed} passed, {failed} failed");
            return failed == 0 && passed > 0 ? 0 : 1;
        }
    }
}
